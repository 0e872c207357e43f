package dev.sengi.conformance.lanes;

import dev.sengi.conformance.BothWays;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Pairs;
import java.util.Random;

/** Input and jobs for tasks that share their records among threads. */
abstract class InLanes extends BothWays {
    static final int LANES = 3;

    /** Of {@link #pairs}: enough map output for several key ranges in each of two partitions. */
    static final int MANY_LINES = 30_000;

    static Driver inLanes(Driver driver) {
        return inLanes(driver, LANES);
    }

    /** Lines for {@link Pairs}. The keys ascend in sort order as their numbers do, and each value is its line's number. */
    static String pairs(Random random, int lines, int keys) {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            text.append(key(random.nextInt(keys))).append('=').append(line).append('\n');
        }
        return text.toString();
    }

    static String key(int number) {
        return "a-key-that-is-long-enough-to-fill-several-ranges-" + (100_000 + number);
    }

    Driver pairsJob(boolean newApi) {
        return newApi ? newPairs(job -> {}) : oldPairs(job -> {});
    }
}
