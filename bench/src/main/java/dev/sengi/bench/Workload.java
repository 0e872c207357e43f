package dev.sengi.bench;

import dev.sengi.bench.input.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One piece of work, and those who compete at it.
 *
 * @param contenders Sengi first, as ratios refer to it; then the peers, the one whose answer counts most first
 */
record Workload(String name, String title, Input input, Comparison comparison, List<Contender> contenders) {

    /** Decides whether two output folders hold the same answer. */
    @FunctionalInterface
    interface Comparison {
        /** Throws a {@link BenchException} that says where they differ. */
        void check(Path expected, Path actual) throws IOException;
    }

    /** A workload whose outputs must agree byte for byte. */
    Workload(String name, String title, Input input, List<Contender> contenders) {
        this(name, title, input, Outputs::checkSameBytes, contenders);
    }

    Workload plus(Contender... more) {
        return new Workload(name, title, input, comparison, Contenders.join(contenders, List.of(more)));
    }
}
