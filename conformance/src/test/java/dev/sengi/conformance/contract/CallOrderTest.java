package dev.sengi.conformance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FilterOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order in which a new-API job's classes are made and called. */
class CallOrderTest extends AgainstHadoop {
    private static final String FAIL_IN = "test.fail.in";

    private static void call(String name, JobContext context) throws IOException {
        Trace.add(context instanceof TaskAttemptContext task ? name + " " + shortName(task) : name);
        if (name.equals(context.getConfiguration().get(FAIL_IN))) {
            throw new IOException("failed in " + name);
        }
    }

    private static String shortName(TaskAttemptContext task) {
        TaskID id = task.getTaskAttemptID().getTaskID();
        return (id.getTaskType() == TaskType.MAP ? "m" : "r") + id.getId();
    }

    static class TracedInput extends TextInputFormat {
        @Override
        public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
            Trace.add("createRecordReader");
            return new LineRecordReader() {
                @Override
                public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
                    call("reader.initialize", task);
                    super.initialize(split, task);
                }

                @Override
                public synchronized void close() throws IOException {
                    Trace.add("reader.close");
                    super.close();
                }
            };
        }
    }

    static final class TracedMapper extends Pairs.Split implements Configurable {
        private Configuration conf;

        private TracedMapper() {
            Trace.add("new mapper");
        }

        @Override
        public void setConf(Configuration conf) {
            Trace.add("mapper.setConf");
            this.conf = conf;
        }

        @Override
        public Configuration getConf() {
            return conf;
        }

        @Override
        public void run(Context context) throws IOException, InterruptedException {
            Trace.add("mapper.run, one configuration: " + (conf == context.getConfiguration()));
            super.run(context);
        }

        @Override
        protected void setup(Context context) throws IOException {
            call("mapper.setup", context);
        }

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            call("map", context);
            super.map(key, line, context);
        }

        @Override
        protected void cleanup(Context context) throws IOException {
            call("mapper.cleanup", context);
        }
    }

    static class TracedPartitioner extends HashPartitioner<Text, Text> {
        TracedPartitioner() {
            Trace.add("new partitioner");
        }
    }

    static class TracedReducer extends Pairs.Join {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            call("reducer.run", context);
            super.run(context);
        }
    }

    static class TracedOutput extends TextOutputFormat<Text, Text> {
        @Override
        public RecordWriter<Text, Text> getRecordWriter(TaskAttemptContext task)
                throws IOException, InterruptedException {
            call("getRecordWriter", task);
            RecordWriter<Text, Text> writer = super.getRecordWriter(task);
            return new FilterOutputFormat.FilterRecordWriter<>(writer) {
                @Override
                public void close(TaskAttemptContext task) throws IOException, InterruptedException {
                    writer.close(task);
                    call("writer.close", task);
                }
            };
        }

        @Override
        public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task) throws IOException {
            return new TracedCommitter(getOutputPath(task), task);
        }
    }

    static class TracedCommitter extends FileOutputCommitter {
        private boolean used;

        TracedCommitter(Path output, TaskAttemptContext task) throws IOException {
            super(output, task);
        }

        @Override
        public void setupJob(JobContext job) throws IOException {
            used = true;
            call("setupJob", job);
            super.setupJob(job);
        }

        @Override
        public void setupTask(TaskAttemptContext task) throws IOException {
            call(used ? "setupTask on a used committer" : "setupTask", task);
            used = true;
            super.setupTask(task);
        }

        @Override
        public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
            call("needsTaskCommit", task);
            return super.needsTaskCommit(task);
        }

        @Override
        public void commitTask(TaskAttemptContext task) throws IOException {
            call("commitTask", task);
            super.commitTask(task);
        }

        @Override
        public void abortTask(TaskAttemptContext task) throws IOException {
            call("abortTask", task);
            super.abortTask(task);
        }

        @Override
        public void commitJob(JobContext job) throws IOException {
            call(used ? "commitJob" : "commitJob on a new committer", job);
            super.commitJob(job);
        }

        @Override
        public void abortJob(JobContext job, JobStatus.State state) throws IOException {
            call("abortJob " + state, job);
            super.abortJob(job, state);
        }
    }

    private Driver traced(int reducers) {
        return newPairs(job -> {
            job.setInputFormatClass(TracedInput.class);
            job.setMapperClass(TracedMapper.class);
            job.setPartitionerClass(TracedPartitioner.class);
            job.setReducerClass(TracedReducer.class);
            job.setOutputFormatClass(TracedOutput.class);
            job.setNumReduceTasks(reducers);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aJobThatSucceeds(int reducers) throws Exception {
        input("a b", "c");

        List<String> calls = Trace.sameCalls(oracle, traced(reducers));

        assertThat(calls).startsWith("setupJob", "setupTask m0").endsWith("commitJob");
        assertThat(calls.contains("new partitioner")).isEqualTo(reducers > 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setupJob",
                "reader.initialize",
                "mapper.setup",
                "map",
                "mapper.cleanup",
                "reducer.run",
                "writer.close",
                "commitTask",
                "commitJob"
            })
    void aJobThatFails(String failIn) throws Exception {
        input("a b");

        List<String> calls = Trace.sameCalls(oracle, traced(1).with(FAIL_IN, failIn));

        assertThat(calls).endsWith("abortJob FAILED");
    }

    @Test
    void theFirstFailureStopsTheOtherTasks() throws Exception {
        input("a b", "c");
        Driver failing = traced(1).with(FAIL_IN, "map");

        assertThat(Trace.calls(oracle, Engine.STOCK, failing)).contains("map m0", "map m1");
        assertThat(Trace.calls(oracle, Engine.SENGI, failing))
                .contains("map m0")
                .doesNotContain("map m1");
    }
}
