package dev.sengi.conformance.careless;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.ChildJvm;
import dev.sengi.engine.config.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        // Most have threads and half have lanes. A series that ran on one thread would prove nothing.
        assertThat(tally.countOf("COMMAND with more than one thread")).isGreaterThanOrEqualTo(PROGRAMS / 3);
        assertThat(tally.countOf("COMMAND with lanes in a map")).isGreaterThanOrEqualTo(PROGRAMS / 5);
        assertThat(tally.countOf("LIBRARY with more than one thread")).isGreaterThanOrEqualTo(PROGRAMS / 30);
    }

    /** Fresh classes for each task lose what statics carry, so a series that finds nothing then is blind. */
    @Test
    void showTheDifferenceThatFreshClassesMake(@TempDir Path folder) throws Exception {
        Tally tally = Series.run(1, 6, Map.of(Settings.ISOLATION, "task"), folder);

        assertThat(tally.differences()).isNotEmpty().noneMatch(line -> line.contains(Way.STOCK.name()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"seams", "gate"})
    void goWrongWithoutASafeguard(String safeguard, @TempDir Path folder) throws Exception {
        ChildJvm.Exit exit = new ChildJvm(folder, ChildJvm.sengiFirst()).run(WithoutSafeguard.class, safeguard);

        assertThat(exit.out().lines().filter(line -> line.startsWith(WithoutSafeguard.FOUND)))
                .as("differences in:%n%s", exit.out())
                .isNotEmpty()
                .allMatch(line -> line.contains(Way.COMMAND.name()) && !line.contains(Way.STOCK.name()));
    }
}
