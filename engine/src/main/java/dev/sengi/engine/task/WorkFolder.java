package dev.sengi.engine.task;

import dev.sengi.engine.parallel.Piece;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/** What a task has written and not yet committed. */
final class WorkFolder {
    private static final String OLD_FORMAT = "mapred.output.format.class";

    private WorkFolder() {}

    /** The end of the names that Hadoop gives to a task's files, before any extension. */
    static String nameSuffix(TaskAttemptID task) {
        String number = Integer.toString(task.getTaskID().getId());
        return "-" + "0".repeat(Math.max(0, 5 - number.length())) + number;
    }

    /** False also for any committer but Hadoop's own, as there is no telling what it does. */
    static boolean hasOnlyNumberedFiles(OutputCommitter committer, TaskAttemptContext task) throws IOException {
        Path folder = of(committer, task);
        return folder != null
                && allNamed(folder.getFileSystem(task.getJobConf()), folder, nameSuffix(task.getTaskAttemptID()));
    }

    /** Gives a task that runs ahead its work folder, or stops it if there is no telling where it would write. */
    static void admit(Piece piece, OutputCommitter committer, TaskAttemptContext task, boolean writesOutput)
            throws IOException {
        JobConf conf = task.getJobConf();
        String format = conf.get(
                conf.getUseNewMapper() || conf.getUseNewReducer() ? MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR : OLD_FORMAT,
                "");
        Path folder = of(committer, task);
        if (folder == null && !isHadoops(committer.getClass().getName())) {
            piece.leave("the job commits through " + committer.getClass().getName());
        }
        if (writesOutput && !piece.seesWrites() && !format.isEmpty() && !isHadoops(format)) {
            piece.leave(format + " writes to a file system that is not the local one");
        }
        piece.beginUnit(task.getTaskAttemptID().getTaskID().getId(), piece.isReplay() ? null : folder);
    }

    /** Hadoop's committer warns if it is told to abort a task that has written nothing. */
    static boolean isMissing(OutputCommitter committer, TaskAttemptContext task) throws IOException {
        Path folder = of(committer, task);
        return folder != null && !folder.getFileSystem(task.getJobConf()).exists(folder);
    }

    /** The classes that the configuration names have been looked up in the allow-list. */
    private static boolean isHadoops(String className) {
        return className.startsWith("org.apache.hadoop.mapred");
    }

    /** Null for any committer but Hadoop's own, and if the job has no output folder. */
    private static @Nullable Path of(OutputCommitter committer, TaskAttemptContext task) throws IOException {
        if (committer.getClass() == FileOutputCommitter.class) {
            return ((FileOutputCommitter) committer).getWorkPath();
        }
        return committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class
                ? ((org.apache.hadoop.mapred.FileOutputCommitter) committer).getTaskAttemptPath(task)
                : null;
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
