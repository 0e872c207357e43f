package dev.sengi.conformance.programs;

import static dev.sengi.conformance.sample.Texts.sorted;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.BothWays;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs with common mistakes. Their authors have seen Hadoop's answer, and expect it again. */
class CarelessJobsTest extends BothWays {
    static class Readings extends Mapper<LongWritable, Text, Text, DoubleWritable> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split("=");
            context.write(new Text(fields[0]), new DoubleWritable(Double.parseDouble(fields[1])));
        }
    }

    static class Mean extends Reducer<Text, DoubleWritable, Text, DoubleWritable> {
        @Override
        protected void reduce(Text key, Iterable<DoubleWritable> values, Context context)
                throws IOException, InterruptedException {
            DoubleSummaryStatistics statistics = new DoubleSummaryStatistics();
            values.forEach(value -> statistics.accept(value.get()));
            context.write(key, new DoubleWritable(statistics.getAverage()));
        }
    }

    /** Keeps sums of at least 3. */
    static class Frequent extends IntSumReducer<Text> {
        @Override
        public void reduce(Text key, Iterable<IntWritable> values, Context context)
                throws IOException, InterruptedException {
            int sum = 0;
            for (IntWritable value : values) {
                sum += value.get();
            }
            if (sum >= 3) {
                context.write(key, new IntWritable(sum));
            }
        }
    }

    /** Keeps Hadoop's reused key, so every entry ends up with the last one. */
    static class TopByReusedKey extends Reducer<Text, Text, Text, Integer> {
        private final SortedMap<Integer, Text> byCount = new TreeMap<>();

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context) {
            byCount.put(sorted(values.iterator()).toString().split(",").length, key);
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            for (Map.Entry<Integer, Text> entry : byCount.entrySet()) {
                context.write(entry.getValue(), entry.getKey());
            }
        }
    }

    /** Ignores {@code getLength}, and so also reads what earlier, longer contents left in the array. */
    static class PastTheLength extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, new Text(line.getBytes()));
        }
    }

    static class KeyPastTheLength extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(
                    new Text(key.getBytes()), new Text(values.iterator().next().getBytes()));
        }
    }

    /** Never clears its list, so each value also holds those read before it into the same object. */
    public static class Growing implements Writable {
        private final List<Integer> numbers = new ArrayList<>();

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(1);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            numbers.add(in.readInt());
        }

        @Override
        public String toString() {
            return Integer.toString(numbers.size());
        }
    }

    static class GrowingValues extends Mapper<LongWritable, Text, Text, Growing> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, new Growing());
        }
    }

    /** Sums of whole numbers, and of two means, do not depend on the order of values. */
    @ParameterizedTest
    @ValueSource(strings = {"1m", "256m"})
    void aMeanUsedAsItsOwnCombiner(String memory) throws Exception {
        Random random = new Random(1);
        String readings = IntStream.range(0, 150_000)
                .mapToObj(i -> "k" + random.nextInt(40_000) + "=" + random.nextInt(100) + "\n")
                .collect(Collectors.joining());
        input("a=1\na=2\na=3\n" + readings, "a=10\n" + readings.substring(0, readings.indexOf('\n', 1000)));

        Outcome sengi = assertSame(newApi(job -> {
                    job.setMapperClass(Readings.class);
                    job.setCombinerClass(Mean.class);
                    job.setReducerClass(Mean.class);
                    job.setOutputKeyClass(Text.class);
                    job.setOutputValueClass(DoubleWritable.class);
                })
                .with(Settings.MEMORY, memory));

        assertThat(sengi.lines()).startsWith("a\t6.0");
        assertThat(sengi.spilledBytes() > 0).isEqualTo(memory.equals("1m"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1m", "256m"})
    void aCombinerThatFilters(String memory) throws Exception {
        input("LOST LOST KEPT KEPT KEPT\n" + Texts.prose(1, 60_000), "LOST LOST KEPT");

        assertThat(sameLines(newApi(job -> {
                            job.setMapperClass(TokenCounterMapper.class);
                            job.setCombinerClass(Frequent.class);
                            job.setReducerClass(Frequent.class);
                            job.setOutputKeyClass(Text.class);
                            job.setOutputValueClass(IntWritable.class);
                        })
                        .with(Settings.MEMORY, memory)))
                .contains("KEPT\t3")
                .noneMatch(line -> line.startsWith("LOST"));
    }

    @Test
    void aTopListThatKeepsTheReusedKey() throws Exception {
        input("a a a b b c");

        assertThat(sameLines(newPairs(job -> job.setReducerClass(TopByReusedKey.class))))
                .containsExactly("c\t1", "c\t2", "c\t3");
    }

    @Test
    void aMapperThatReadsPastTheLengthOfItsLine() throws Exception {
        input("abcd\nx\nlonger line\nyy\nthe longest line\nlonger than the rest\nz");

        assertThat(sameLines(
                        newPairs(job -> job.setMapperClass(PastTheLength.class)).with(MRJobConfig.NUM_REDUCES, 0)))
                .contains("x\txbcd");
    }

    @Test
    void aReducerThatReadsPastTheLengthOfItsRecords() throws Exception {
        input("abcd=1234 b=5 cccccc=666666 d=7 eeeeeee=8888888 f=9");

        assertThat(sameLines(newPairs(job -> job.setReducerClass(KeyPastTheLength.class))))
                .contains("bbcd\t5234");
    }

    @Test
    void aWritableThatDoesNotResetItself() throws Exception {
        input("a\na\na\nb\n");

        assertThat(sameLines(newApi(job -> {
                    job.setMapperClass(GrowingValues.class);
                    job.setOutputKeyClass(Text.class);
                    job.setOutputValueClass(Growing.class);
                })))
                .containsExactly("a\t1", "a\t2", "a\t3", "b\t4");
    }

    @Override
    protected List<String> sameLines(Driver driver) throws Exception {
        return assertSame(driver).lines();
    }
}
