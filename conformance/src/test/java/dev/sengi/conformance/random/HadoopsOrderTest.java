package dev.sengi.conformance.random;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.HeapSort;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job with one map that Hadoop spills once has Hadoop's order, at the edges that {@link RandomJobsTest} misses. */
@SuppressWarnings("rawtypes") // Hadoop's signature
class HadoopsOrderTest extends AgainstHadoop {
    private static final long SEED = Long.getLong("test.seed", 1);

    static class InOrder extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            StringJoiner joined = new StringJoiner(",");
            values.forEach(value -> joined.add(value.toString()));
            context.write(key, text(joined));
        }
    }

    abstract static class OfNumbers extends WritableComparator {
        OfNumbers() {
            super(Text.class, true);
        }

        abstract int compare(int a, int b);

        @Override
        public int compare(WritableComparable a, WritableComparable b) {
            return compare(Integer.parseInt(a.toString()), Integer.parseInt(b.toString()));
        }
    }

    static class NeverEqual extends OfNumbers {
        @Override
        int compare(int a, int b) {
            return a / 500 < b / 500 ? -1 : 1;
        }
    }

    static class Rounding extends OfNumbers {
        @Override
        int compare(int a, int b) {
            return (int) (a / 3.0 - b / 3.0);
        }
    }

    static class Overflowing extends OfNumbers {
        @Override
        int compare(int a, int b) {
            return a * 1_000_003 - b * 1_000_003;
        }
    }

    static class TakingTurns extends OfNumbers {
        private int ties;

        @Override
        int compare(int a, int b) {
            return a != b ? Integer.compare(a, b) : ties++ % 3 - 1;
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {NeverEqual.class, Rounding.class, Overflowing.class, TakingTurns.class})
    void aComparatorThatContradictsItself(Class<? extends WritableComparator> comparator) throws Exception {
        input(pairs(60_000, 5_000));
        Driver driver = inOrder().with(MRJobConfig.KEY_COMPARATOR, comparator.getName());

        assertSameHoweverRun(driver.with(MRJobConfig.NUM_REDUCES, 1));
        oracle.assertSame(
                driver.with(MRJobConfig.NUM_REDUCES, 3).with(MRJobConfig.COMBINE_CLASS_ATTR, InOrder.class.getName()));
    }

    @Test
    void theSorterThatTheJobNames() throws Exception {
        input(pairs(200, 5));

        assertThat(sameLines(inOrder().with(MRJobConfig.MAP_SORT_CLASS, HeapSort.class.getName())))
                .isNotEqualTo(sameLines(inOrder()));
    }

    /** Each record takes 32 bytes of Hadoop's buffer, 16 of them before it is serialised. */
    @Test
    void upToTheLastRecordThatHadoopSpillsOnce() throws Exception {
        int spillBytes = 1 << 19;
        int records = spillBytes / 32;
        List<String> values = IntStream.rangeClosed(0, records)
                .mapToObj(number -> "%013d".formatted(number))
                .toList();
        Driver driver = inOrder().with(MRJobConfig.IO_SORT_MB, 1).with(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.5);
        String allButLast = "k=" + String.join("\nk=", values.subList(0, records - 1));

        input(allButLast + "\nk=" + "long".repeat(100));
        assertThat(assertSameHoweverRun(driver).counter(TaskCounter.SPILLED_RECORDS))
                .as("written by the map and read by the reducer")
                .isEqualTo(2L * records);

        input("k=" + String.join("\nk=", values));
        assertThat(oracle.run(Engine.STOCK, driver).counter(TaskCounter.SPILLED_RECORDS))
                .isGreaterThan(2L * values.size());
        for (Driver variant : variants(driver)) {
            assertThat(oracle.run(Engine.SENGI, variant).lines()).containsExactly("k\t" + String.join(",", values));
        }
    }

    /** Returns Hadoop's outcome. */
    private Outcome assertSameHoweverRun(Driver driver) throws Exception {
        Outcome stock = oracle.run(Engine.STOCK, driver);
        for (Driver variant : variants(driver)) {
            oracle.run(Engine.SENGI, variant).assertSameAs(stock);
        }
        return stock;
    }

    private static List<Driver> variants(Driver driver) {
        return List.of(
                driver.with(Settings.THREADS, 1).with(Settings.MEMORY, "1m"),
                driver.with(Settings.THREADS, 3).with(Settings.LANE_BYTES, 1));
    }

    private Driver inOrder() {
        return newPairs(job -> job.setReducerClass(InOrder.class));
    }

    private static String pairs(int lines, int keys) {
        Random random = new Random(SEED);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            text.append(random.nextInt(keys))
                    .append('=')
                    .append(1_000_000_000 + line)
                    .append('\n');
        }
        return text.toString();
    }
}
