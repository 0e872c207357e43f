package dev.sengi.conformance.careless;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code -Dtest.seed} is the first program's seed, and {@code -Dtest.rounds} the number of programs. */
class GeneratedProgramsTest {
    private static final long FIRST_SEED = Long.getLong("test.seed", 1);
    private static final int PROGRAMS = Integer.getInteger("test.rounds", 36);
    private static final Path KEPT = Path.of("target", "careless");

    @Test
    void giveHadoopsAnswerThroughTheCommandsLoaderAndTheLibrary() throws Exception {
        Tally tally = Series.run(FIRST_SEED, PROGRAMS, KEPT);

        System.out.println(tally);
        assertThat(tally.differences())
                .as("differences; see %s, and repeat one with -Dtest.rounds=1 -Dtest.seed=SEED", KEPT.toAbsolutePath())
                .isEmpty();
    }
}
