package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.LimitExceededException;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The oracle compares the counters of every job; these are the corners. */
class CountersTest extends AgainstHadoop {
    enum Seen {
        LINES,
        NEVER
    }

    static class Counting extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.getCounter(Seen.LINES).increment(1);
            context.getCounter("g".repeat(200), "n".repeat(100)).increment(-2);
            context.getCounter("test", "set").setValue(5);
            context.write(
                    line,
                    text(context.getCounter(Seen.LINES).getValue() + " "
                            + context.getCounter(Seen.NEVER).getValue() + " "
                            + context.getCounter(TaskCounter.MAP_INPUT_RECORDS).getValue() + " "
                            + context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue()));
        }
    }

    static class Looking extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            for (Enum<?> counter : List.of(
                    Seen.LINES,
                    TaskCounter.REDUCE_INPUT_GROUPS,
                    TaskCounter.REDUCE_INPUT_RECORDS,
                    TaskCounter.REDUCE_OUTPUT_RECORDS)) {
                context.write(text(counter), text(context.getCounter(counter).getValue()));
            }
        }
    }

    /** Makes a counter of each line. */
    static class CounterPerWord extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) {
            context.getCounter("words", line.toString()).increment(1);
        }
    }

    static class NewTakesOne extends Pairs.Join {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, values.iterator().next());
        }
    }

    static class OldTakesOne extends OldApiPairs.Join {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(key, values.next());
        }
    }

    private static String numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> i + "\n").collect(Collectors.joining());
    }

    @Test
    void aTaskSeesItsOwnCountersAndTheDriverTheirSum() throws Exception {
        input("a\nb\n", "c\n");

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.setMapperClass(Counting.class);
            job.setReducerClass(Looking.class);
        }));

        assertThat(sengi.lines())
                .startsWith("a\t1 0 1 0", "b\t2 0 2 1", "c\t1 0 1 0", "LINES\t0", "REDUCE_INPUT_GROUPS\t3");
        assertThat(sengi.counter(Seen.class.getName(), "LINES")).isEqualTo(3);
        assertThat(sengi.counter("g".repeat(127), "n".repeat(63))).isEqualTo(-6);
        assertThat(sengi.counter("test", "set")).isEqualTo(10);
        assertThat(sengi.counter("org.apache.hadoop.mapred.Task$Counter", "MAP_INPUT_RECORDS"))
                .isEqualTo(3);
    }

    @Test
    void unreadValuesAreSkippedAndOnlyTheNewApiCountsThem() throws Exception {
        input("a a a b b");

        Outcome newApi = oracle.assertSame(newPairs(job -> job.setReducerClass(NewTakesOne.class)));
        Outcome oldApi = oracle.assertSame(oldPairs(job -> job.setReducerClass(OldTakesOne.class)));

        assertThat(newApi.lines()).containsExactly("a\t1", "b\t1").isEqualTo(oldApi.lines());
        assertThat(newApi.counter(TaskCounter.REDUCE_INPUT_RECORDS)).isEqualTo(5);
        assertThat(oldApi.counter(TaskCounter.REDUCE_INPUT_RECORDS)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aTaskOverTheLimitFailsTheJob(Engine engine) throws Exception {
        input(numbers(0, 130));

        Outcome outcome = oracle.run(
                engine,
                (conf, output) -> Driver.Report.of(countingWords(conf, output).waitForCompletion(false)));

        assertThat(outcome.report().succeeded()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void aSumOverTheLimitFailsOnlyTheReadingOfCounters(Engine engine) throws Exception {
        input(numbers(0, 70), numbers(70, 140));

        Outcome outcome = oracle.run(engine, (conf, output) -> {
            Job job = countingWords(conf, output);
            boolean succeeded = job.waitForCompletion(false);
            assertThatThrownBy(job::getCounters).isInstanceOf(LimitExceededException.class);
            return Driver.Report.of(succeeded);
        });

        assertThat(outcome.report().succeeded()).isTrue();
        assertThat(outcome.files()).containsKey("_SUCCESS");
    }

    private Job countingWords(Configuration conf, Path output) throws IOException {
        Job job = Job.getInstance(conf);
        // Hadoop reads the limit from the site's files alone.
        job.getConfiguration().setInt(MRJobConfig.COUNTERS_MAX_KEY, 1000);
        // A failed task of Hadoop's leaves its reporter running, which ends the JVM after three reports over the limit.
        job.getConfiguration().setLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, Long.MAX_VALUE);
        job.setMapperClass(CounterPerWord.class);
        FileInputFormat.setInputPaths(job, in);
        FileOutputFormat.setOutputPath(job, output);
        return job;
    }
}
