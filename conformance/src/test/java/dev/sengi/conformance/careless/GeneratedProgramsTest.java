package dev.sengi.conformance.careless;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.config.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dtest.seed} is the first program's seed, and {@code -Dtest.rounds} the number of programs. */
class GeneratedProgramsTest {
    private static final long FIRST_SEED = Long.getLong("test.seed", 1);
    private static final int PROGRAMS = Integer.getInteger("test.rounds", 36);
    private static final Path KEPT = Path.of("target", "careless");

    @Test
    void giveHadoopsAnswerThroughTheCommandsLoaderAndTheLibrary() throws Exception {
        Tally tally = Series.run(FIRST_SEED, PROGRAMS, Map.of(), KEPT);

        System.out.println(tally);
        assertThat(tally.differences())
                .as("differences; see %s, and repeat one with -Dtest.rounds=1 -Dtest.seed=SEED", KEPT.toAbsolutePath())
                .isEmpty();
    }

    /** Fresh classes for each task lose what statics carry, so a series that finds nothing then is blind. */
    @Test
    void showTheDifferenceThatFreshClassesMake(@TempDir Path folder) throws Exception {
        Tally tally = Series.run(1, 6, Map.of(Settings.ISOLATION, "task"), folder);

        assertThat(tally.differences()).isNotEmpty().noneMatch(line -> line.contains(Way.STOCK.name()));
    }
}
