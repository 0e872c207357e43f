import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.*;

/** A whole job, whose committer is handed the old API's contexts. */
public class Committing {
    private static final StringBuffer SEEN = new StringBuffer();

    static class Committer extends FileOutputCommitter {
        @Override
        public void setupJob(JobContext context) throws IOException {
            SEEN.append(context.getJobConf().getJobName());
            super.setupJob(context);
        }

        @Override
        public void setupTask(TaskAttemptContext context) {
            SEEN.append(" " + context.getTaskAttemptID().isMap());
        }
    }

    public static Object oldApiContexts() throws IOException {
        JobConf job = new JobConf();
        job.setJobName("named");
        job.setNumReduceTasks(0);
        job.setOutputCommitter(Committer.class);
        FileInputFormat.setInputPaths(job, Files.write(Paths.get("line"), "a".getBytes()).toString());
        FileOutputFormat.setOutputPath(job, new Path("committed"));
        JobClient.runJob(job);
        return SEEN;
    }
}
