package dev.sengi.engine.task;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** What a task has written and not yet committed. */
final class WorkFolder {
    private WorkFolder() {}

    /** The end of the names that Hadoop gives to a task's files, before any extension. */
    static String nameSuffix(TaskAttemptID task) {
        String number = Integer.toString(task.getTaskID().getId());
        return "-" + "0".repeat(Math.max(0, 5 - number.length())) + number;
    }

    /** False also for any committer but Hadoop's own, as there is no telling what it does. */
    static boolean hasOnlyNumberedFiles(OutputCommitter committer, TaskAttemptContext task) throws IOException {
        Path folder = null;
        if (committer.getClass() == FileOutputCommitter.class) {
            folder = ((FileOutputCommitter) committer).getWorkPath();
        } else if (committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class) {
            folder = ((org.apache.hadoop.mapred.FileOutputCommitter) committer).getTaskAttemptPath(task);
        }
        return folder != null
                && allNamed(folder.getFileSystem(task.getJobConf()), folder, nameSuffix(task.getTaskAttemptID()));
    }

    private static boolean allNamed(FileSystem files, Path folder, String suffix) throws IOException {
        for (FileStatus entry : files.listStatus(folder)) {
            if (!entry.getPath().getName().contains(suffix)
                    && !(entry.isDirectory() && allNamed(files, entry.getPath(), suffix))) {
                return false;
            }
        }
        return true;
    }
}
