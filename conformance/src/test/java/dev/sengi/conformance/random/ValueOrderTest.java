package dev.sengi.conformance.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With several maps Hadoop has no order to compare. Sengi's values then arrive by map number and as emitted. */
class ValueOrderTest extends AgainstHadoop {
    enum Values {
        IN_ORDER,
        OUT_OF_ORDER
    }

    static class Numbering extends Mapper<Writable, Writable, Writable, LongWritable> {
        private long next;

        @Override
        protected void setup(Context context) {
            next = (long) context.getTaskAttemptID().getTaskID().getId() << Integer.SIZE;
        }

        @Override
        protected void map(Writable key, Writable value, Context context) throws IOException, InterruptedException {
            context.write(key, new LongWritable(next++));
        }
    }

    static class Checking extends Reducer<Writable, LongWritable, Writable, LongWritable> {
        @Override
        protected void reduce(Writable key, Iterable<LongWritable> values, Context context) {
            long previous = -1;
            for (LongWritable value : values) {
                context.getCounter(value.get() > previous ? Values.IN_ORDER : Values.OUT_OF_ORDER)
                        .increment(1);
                previous = value.get();
            }
        }
    }

    /** A grouping comparator puts several keys in one call, and then the keys' order comes first. */
    static Stream<RandomJob> jobs() {
        return RandomJob.series().stream()
                .filter(job -> job.files() > 1)
                .filter(job -> job.keyKind() != KeyKind.GROUPED && job.reducers() > 0 && job.shape().records > 0);
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void valuesArriveByMapAndThenAsEmitted(RandomJob random) throws Exception {
        random.writeInput(oracle);
        Driver driver = Driver.newApi(job -> {
            random.setUp((JobConf) job.getConfiguration(), in);
            job.setInputFormatClass(SequenceFileInputFormat.class);
            job.setMapperClass(Numbering.class);
            job.setMapOutputValueClass(LongWritable.class);
            job.setReducerClass(Checking.class);
            if (random.combiner()) {
                job.setCombinerClass(Reducer.class);
            }
        });
        for (String memory : List.of("1m", "256m")) {
            Outcome sengi = oracle.run(
                    Engine.SENGI, driver.with(Settings.MEMORY, memory).with(Settings.THREADS, random.threads()));

            assertThat(sengi.counter(Values.OUT_OF_ORDER))
                    .as("out of order with %s", memory)
                    .isZero();
            assertThat(sengi.counter(Values.IN_ORDER))
                    .as(sengi.report().failureInfo())
                    .isPositive()
                    .isEqualTo(sengi.counter(TaskCounter.MAP_INPUT_RECORDS));
        }
    }
}
