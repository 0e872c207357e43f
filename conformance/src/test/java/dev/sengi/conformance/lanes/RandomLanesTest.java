package dev.sengi.conformance.lanes;

import dev.sengi.conformance.Driver;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded jobs of any size of key, number of files, partitions and lanes, in much or little memory. */
class RandomLanesTest extends InLanes {
    private static final long SEED = Long.getLong("sengi.seed", System.nanoTime());

    static IntStream rounds() {
        return IntStream.range(0, Integer.getInteger("sengi.rounds", 4));
    }

    @ParameterizedTest
    @MethodSource("rounds")
    void givesHadoopsAnswer(int round) throws Exception {
        System.err.println("repeat with -Dsengi.seed=" + SEED);
        Random random = new Random(SEED + round * 1_000_003L);
        int keys = 1 << random.nextInt(17);
        String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
        input(
                pairs(random, MANY_LINES, keys).replace("\n", lineEnd),
                pairs(random, random.nextInt(MANY_LINES / 4), keys));
        Driver job = pairsJob(round % 2 == 0)
                .with(MRJobConfig.NUM_REDUCES, 1 + random.nextInt(2))
                .with("sengi.memory", (1 << random.nextInt(7)) + "m");

        assertSame(inLanes(job, 4 + random.nextInt(5)), hadLanes(TaskType.MAP));
    }
}
