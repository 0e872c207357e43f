package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparators, partitioners and Writables that break their contracts in ways that Hadoop lets pass. */
class UnrulyClassesTest extends AgainstHadoop {
    /** A common trick to keep equal keys apart. */
    static class NeverEqual extends WritableComparator {
        NeverEqual() {
            super(Text.class, true);
        }

        @Override
        @SuppressWarnings("rawtypes") // Hadoop's signature
        public int compare(WritableComparable a, WritableComparable b) {
            return ((Text) a).compareTo((Text) b) < 0 ? -1 : 1;
        }
    }

    static class AllEqual extends NeverEqual {
        @Override
        @SuppressWarnings("rawtypes") // Hadoop's signature
        public int compare(WritableComparable a, WritableComparable b) {
            return 0;
        }
    }

    /** Overrides only the method on objects, which the raw one of its parent never calls. */
    static class HalfReversed extends Text.Comparator {
        @Override
        @SuppressWarnings("rawtypes") // Hadoop's signature
        public int compare(WritableComparable a, WritableComparable b) {
            return -super.compare(a, b);
        }
    }

    /** Sends equal keys to different reducers. */
    static class RoundRobin extends Partitioner<Text, Text> {
        private int next;

        @Override
        public int getPartition(Text key, Text value, int partitions) {
            return next++ % partitions;
        }
    }

    static class Count extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            long sum = 0;
            for (Text value : values) {
                sum += Long.parseLong(value.toString());
            }
            context.write(key, text(sum));
        }
    }

    /** Writes far more than it reads, and takes only one value of each key. */
    static class Inflating extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            Text first = values.iterator().next();
            context.getCounter("test", "combined").increment(1);
            for (int i = 0; i < 200; i++) {
                context.write(key, first);
            }
        }
    }

    /** Reads less than it wrote. */
    public static class Forgetful implements WritableComparable<Forgetful> {
        private int number;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(number / 2);
            out.writeBytes("forgotten " + number);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            number = in.readInt();
        }

        @Override
        public int compareTo(Forgetful other) {
            return Integer.compare(number, other.number);
        }

        @Override
        public String toString() {
            return Integer.toString(number);
        }
    }

    static class ForgetfulMapper extends Mapper<LongWritable, Text, Forgetful, Forgetful> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            Forgetful record = new Forgetful();
            record.number = Integer.parseInt(line.toString());
            context.write(record, record);
        }
    }

    /** Fails half way through writing some values. */
    public static class Brittle extends Text {
        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            if (toString().equals("bad")) {
                throw new IllegalStateException("half written");
            }
        }
    }

    static class Swallowing extends Mapper<LongWritable, Text, Text, Brittle> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            Brittle value = new Brittle();
            value.set(line);
            try {
                context.write(text("key of " + line), value);
            } catch (IllegalStateException e) {
                context.getCounter("test", "swallowed").increment(1);
            }
        }
    }

    private static Driver.Setup<Job> counting(boolean combine, Driver.Setup<Job> changes) {
        return job -> {
            job.setReducerClass(Count.class);
            if (combine) {
                job.setCombinerClass(Count.class);
            }
            changes.apply(job);
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComparatorThatNeverSaysEqual(boolean combine) throws Exception {
        input(Texts.prose(1, 500), Texts.prose(2, 200));

        assertThat(sameLines(newPairs(counting(combine, job -> job.setSortComparatorClass(NeverEqual.class)))))
                .allMatch(line -> line.endsWith("\t1"));
    }

    @Test
    void aGroupingComparatorThatAlwaysSaysEqual() throws Exception {
        input("b a c", "d a");

        assertThat(sameLines(newPairs(counting(true, job -> job.setGroupingComparatorClass(AllEqual.class)))))
                .containsExactly("d\t5");
    }

    @Test
    void aComparatorWhoseTwoMethodsDisagree() throws Exception {
        input("b a c a");

        assertThat(sameLines(newPairs(counting(true, job -> job.setSortComparatorClass(HalfReversed.class)))))
                .containsExactly("a\t2", "b\t1", "c\t1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPartitionerThatIgnoresTheKey(boolean combine) throws Exception {
        input("a a a a a\n" + Texts.prose(1, 3000), "a a");

        assertThat(sameLines(newPairs(counting(combine, job -> job.setPartitionerClass(RoundRobin.class)))
                        .with(MRJobConfig.NUM_REDUCES, 3)))
                .filteredOn(line -> line.startsWith("a\t"))
                .hasSize(3);
    }

    @Test
    void aCombinerThatWritesMoreThanItReads() throws Exception {
        input(Texts.prose(1, 5000));

        assertThat(sameLines(newPairs(counting(false, job -> job.setCombinerClass(Inflating.class)))
                        .with(Settings.MEMORY, "1m")))
                .isNotEmpty()
                .allMatch(line -> line.endsWith("\t200"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWritableThatReadsLessThanItWrote(boolean combine) throws Exception {
        input("9\n4\n8\n5\n4\n");

        assertThat(sameLines(newApi(job -> {
                    job.setMapperClass(ForgetfulMapper.class);
                    job.setOutputKeyClass(Forgetful.class);
                    job.setOutputValueClass(Forgetful.class);
                    if (combine) {
                        job.setCombinerClass(Reducer.class);
                    }
                })))
                .hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMapperThatGoesOnAfterAFailedWrite(boolean combine) throws Exception {
        input("one\nbad\ntwo\n");

        assertThat(sameLines(newApi(job -> {
                    job.setMapperClass(Swallowing.class);
                    job.setOutputKeyClass(Text.class);
                    job.setOutputValueClass(Brittle.class);
                    if (combine) {
                        job.setCombinerClass(Reducer.class);
                    }
                })))
                .containsExactly("key of one\tone", "key of two\ttwo");
    }
}
