package dev.sengi.examples;

import java.io.IOException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * A driver that runs one job after another until nothing moves, or {@code -D iterations} (default 10) have run. Round
 * {@code N} writes {@code OUTPUT/round-N}; the last is renamed to {@code OUTPUT/result}, and the others are deleted.
 */
abstract class IterativeTool extends ExampleTool {
    /** Tasks count what has not yet settled. */
    enum Convergence {
        MOVED
    }

    /** Makes the job of one round. {@code previous} is the output of the round before, or null in the first. */
    abstract Job newRound(Path[] inputs, @Nullable Path previous, Path output) throws IOException;

    @Override
    boolean run(Path[] inputs, Path output) throws Exception {
        FileSystem fs = output.getFileSystem(getConf());
        if (fs.exists(output)) {
            throw new FileAlreadyExistsException("Output directory " + output + " already exists");
        }
        int iterations = getConf().getInt("iterations", 10);
        Path previous = null;
        for (int round = 1; ; round++) {
            Path current = new Path(output, "round-" + round);
            Job job = newRound(inputs, previous, current);
            if (!job.waitForCompletion(true)) {
                return false;
            }
            if (previous != null) {
                fs.delete(previous, true);
            }
            if (round >= iterations
                    || job.getCounters().findCounter(Convergence.MOVED).getValue() == 0) {
                return fs.rename(current, new Path(output, "result"));
            }
            previous = current;
        }
    }
}
