package dev.sengi.engine.run;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The job's own committer. As on Hadoop's local runner it follows the mapper's API, and believes itself map 0. */
final class JobCommitter {
    private static final Logger LOG = LoggerFactory.getLogger(JobCommitter.class);

    private final OutputCommitter committer;
    private final JobContext context;

    JobCommitter(JobConf conf, JobID id) throws IOException, InterruptedException, ClassNotFoundException {
        context = new JobContextImpl(conf, id);
        if (conf.getUseNewMapper()) {
            TaskAttemptContext map =
                    new TaskAttemptContextImpl(conf, new TaskAttemptID(new TaskID(id, TaskType.MAP, 0), 0));
            committer = ReflectionUtils.newInstance(map.getOutputFormatClass(), conf)
                    .getOutputCommitter(map);
        } else {
            committer = conf.getOutputCommitter();
        }
    }

    /** Hadoop's file committers take the claim over. Another kind finds the folder as the driver left it. */
    void setUp(OutputClaim claim) throws IOException {
        if (!(committer instanceof FileOutputCommitter
                || committer instanceof org.apache.hadoop.mapred.FileOutputCommitter)) {
            claim.close();
        }
        committer.setupJob(context);
        claim.close();
    }

    void commit() throws IOException {
        committer.commitJob(context);
    }

    /** Hadoop's local runner passes FAILED for a killed job too. */
    void abort() {
        try {
            committer.abortJob(context, JobStatus.State.FAILED);
        } catch (Throwable e) {
            LOG.warn("Could not clear the output of {}", context.getJobID(), e);
        }
    }
}
