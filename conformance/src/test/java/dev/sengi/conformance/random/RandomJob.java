package dev.sengi.conformance.random;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Oracle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;

/** One job of a seeded series. What is not a component is drawn from the seed. */
record RandomJob(long seed, KeyKind keyKind, Shape shape, boolean newApi, boolean combiner, int reducers) {
    /** {@code -Dtest.seed=N} gives another series, and {@code -Dtest.rounds=N} one that is N times as long. */
    private static final long SERIES_SEED = Long.getLong("test.seed", 1);

    private static final int ROUNDS = Integer.getInteger("test.rounds", 1);

    /** So that Hadoop spills once even where the hot key is a long one. */
    private static final int SORT_MEGABYTES = 32;

    private static final int[] REDUCERS = {1, 1, 2, 3, 7};

    /** Every kind of key with and without a combiner; and every shape so too, in both APIs. */
    static List<RandomJob> series() {
        Random random = new Random(SERIES_SEED);
        List<RandomJob> jobs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (boolean combiner : new boolean[] {false, true}) {
                for (KeyKind kind : KeyKind.values()) {
                    Shape shape = pick(random, Shape.FEW_KEYS, Shape.MANY_KEYS, Shape.MANY_KEYS, Shape.HOT_KEY);
                    jobs.add(of(random, kind, shape, random.nextBoolean(), combiner));
                }
                for (boolean newApi : new boolean[] {false, true}) {
                    for (Shape shape : Shape.values()) {
                        KeyKind kind = random.nextBoolean() ? KeyKind.TEXT : pick(random, KeyKind.values());
                        jobs.add(of(random, kind, shape, newApi, combiner));
                    }
                    jobs.add(new RandomJob(random.nextLong(), KeyKind.TEXT, Shape.FEW_KEYS, newApi, combiner, 0));
                }
                jobs.add(new RandomJob(random.nextLong(), KeyKind.TEXT, Shape.MANY_KEYS, combiner, combiner, 40));
            }
        }
        return jobs;
    }

    private static RandomJob of(Random random, KeyKind kind, Shape shape, boolean newApi, boolean combiner) {
        return new RandomJob(
                random.nextLong(), kind, shape, newApi, combiner, REDUCERS[random.nextInt(REDUCERS.length)]);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    ValueKind valueKind() {
        return shape.largeBytes > 0 ? ValueKind.BYTES : pick(new Random(seed), ValueKind.values());
    }

    int threads() {
        return 1 + (int) (seed & 3);
    }

    /** Each is one map. Half of the jobs have only one. */
    int files() {
        return (seed & 4) == 0 ? 1 : 2 + Math.floorMod(seed >> 3, 3);
    }

    void writeInput(Oracle oracle) throws IOException {
        RandomInput.write(oracle, keyKind, valueKind(), shape, files(), new Random(seed));
    }

    /** Passes the input's records to {@link Digests}. */
    Driver driver(Path input) {
        if (newApi) {
            return Driver.newApi(job -> {
                setUp((JobConf) job.getConfiguration(), input);
                job.setInputFormatClass(SequenceFileInputFormat.class);
                job.setReducerClass(Digests.NewReducer.class);
                if (combiner) {
                    job.setCombinerClass(Digests.NewCombiner.class);
                }
            });
        }
        return Driver.oldApi(job -> {
            setUp(job, input);
            job.setInputFormat(org.apache.hadoop.mapred.SequenceFileInputFormat.class);
            job.setReducerClass(Digests.OldReducer.class);
            if (combiner) {
                job.setCombinerClass(Digests.OldCombiner.class);
            }
        });
    }

    /** Sets what the two APIs share. */
    void setUp(JobConf job, Path input) {
        org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, input);
        keyKind.setUp(job);
        job.setMapOutputValueClass(valueKind().of(0).getClass());
        job.setEnum(ValueKind.SETTING, valueKind());
        job.setNumReduceTasks(reducers);
        job.setInt(MRJobConfig.IO_SORT_MB, SORT_MEGABYTES);
    }
}
