package dev.sengi.conformance.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomJobsTest extends AgainstHadoop {
    private static final long SMALL_BUDGET_BYTES = 1 << 20;

    static List<RandomJob> jobs() {
        return RandomJob.series();
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void matchesHadoopWhateverTheThreadsAndMemory(RandomJob job) throws Exception {
        job.writeInput(oracle);
        Outcome stock = oracle.run(Engine.STOCK, job.driver(in));
        Outcome roomy = oracle.run(Engine.SENGI, job.driver(in).with(Settings.THREADS, 5 - job.threads()));
        Outcome tight = oracle.run(
                Engine.SENGI,
                job.driver(in).with(Settings.THREADS, job.threads()).with(Settings.MEMORY, SMALL_BUDGET_BYTES));

        roomy.assertSameAs(stock);
        tight.assertSameAs(stock);
        assertThat(stock.counter(TaskCounter.MAP_OUTPUT_RECORDS)).isGreaterThanOrEqualTo(job.shape().records);
        assertThat(roomy.spilledBytes()).as("spilled with memory to spare").isZero();
        if (job.reducers() > 0 && !job.combiner() && leastBytesToHold(job, stock) > SMALL_BUDGET_BYTES) {
            assertThat(tight.spilledBytes()).as("spilled past the budget").isPositive();
        }
    }

    /** Records that repeat are stored once, so only one for each group is sure to take room. */
    private static long leastBytesToHold(RandomJob job, Outcome stock) {
        long meanBytes = stock.counter(TaskCounter.MAP_OUTPUT_BYTES)
                / Math.max(1, stock.counter(TaskCounter.MAP_OUTPUT_RECORDS));
        return Math.max(job.shape().largeBytes, meanBytes * stock.counter(TaskCounter.REDUCE_INPUT_GROUPS));
    }
}
