package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.JobStatus;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.MapRunner;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContext;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.HashPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order in which an old-API job's classes are made and called, and the objects that they get. */
class OldApiCallOrderTest extends AgainstHadoop {
    static class TracedInput extends TextInputFormat {
        @Override
        public RecordReader<LongWritable, Text> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
                throws IOException {
            Trace.add("getRecordReader");
            return new LineRecordReader(job, (FileSplit) split) {
                @Override
                public synchronized void close() throws IOException {
                    Trace.add("reader.close");
                    super.close();
                }
            };
        }
    }

    static class TracedRunner extends MapRunner<LongWritable, Text, Text, Text> {
        @Override
        public void run(RecordReader<LongWritable, Text> input, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            Trace.add("runner.run");
            super.run(input, output, reporter);
        }
    }

    /** Writes from {@code close}, through the collector that it saved. */
    static class TracedTask implements Mapper<LongWritable, Text, Text, Text>, Reducer<Text, Text, Text, Text> {
        private OutputCollector<Text, Text> saved;
        private Text previous;

        @Override
        public void configure(JobConf job) {
            Trace.add("configure");
        }

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            Trace.add("map, value reused: " + (line == previous));
            if (line.toString().equals("fail")) {
                throw new IOException("failed in map");
            }
            previous = line;
            saved = output;
            output.collect(text("key"), line);
        }

        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            saved = output;
            while (values.hasNext()) {
                Text value = values.next();
                Trace.add("reduce " + key + ", value reused: " + (value == previous));
                previous = value;
            }
        }

        @Override
        public void close() throws IOException {
            Trace.add("close");
            if (saved != null) {
                saved.collect(text("from close"), text(""));
            }
        }
    }

    static class TracedPartitioner extends HashPartitioner<Text, Text> {
        @Override
        public void configure(JobConf job) {
            Trace.add("partitioner.configure");
        }
    }

    static class TracedCommitter extends FileOutputCommitter {
        @Override
        public void setupJob(JobContext job) throws IOException {
            Trace.add("setupJob");
            super.setupJob(job);
        }

        @Override
        public void setupTask(TaskAttemptContext task) throws IOException {
            Trace.add("setupTask");
            super.setupTask(task);
        }

        @Override
        public void commitTask(TaskAttemptContext task) throws IOException {
            Trace.add("commitTask");
            super.commitTask(task);
        }

        @Override
        public void commitJob(JobContext job) throws IOException {
            Trace.add("commitJob");
            super.commitJob(job);
        }

        @Override
        public void abortJob(JobContext job, int state) throws IOException {
            Trace.add("abortJob " + JobStatus.getJobRunState(state));
            super.abortJob(job, state);
        }
    }

    private Driver traced(int reducers) {
        return oldPairs(job -> {
            job.setInputFormat(TracedInput.class);
            job.setMapRunnerClass(TracedRunner.class);
            job.setMapperClass(TracedTask.class);
            job.setPartitionerClass(TracedPartitioner.class);
            job.setReducerClass(TracedTask.class);
            job.setOutputCommitter(TracedCommitter.class);
            job.setNumReduceTasks(reducers);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aJobThatSucceeds(int reducers) throws Exception {
        input("a\nb\n", "c");

        assertThat(Trace.sameCalls(oracle, traced(reducers)))
                .contains("map, value reused: true")
                .endsWith("commitJob");
        assertThat(sameLines(traced(reducers))).contains("from close\t");
    }

    @Test
    void aJobThatFails() throws Exception {
        input("a\nfail\n");

        assertThat(Trace.sameCalls(oracle, traced(1))).endsWith("close", "reader.close", "abortJob FAILED");
    }
}
