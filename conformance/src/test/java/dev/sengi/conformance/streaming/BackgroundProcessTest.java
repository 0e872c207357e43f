package dev.sengi.conformance.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
@EnabledOnOs(value = OS.LINUX, disabledReason = "only /proc shows whose an orphan is")
class BackgroundProcessTest extends WithScripts {
    @Test
    void lateOutputIsWaitedForAndItsWriterNamed() throws Exception {
        input("a\n");

        Outcome sengi = oracle.run(Engine.SENGI, streaming("-mapper", "bash -c 'exec > >(sleep 7; cat); cat'"));

        assertThat(sengi.lines()).containsExactly("a\t");
        assertThat(String.join("\n", sengi.notices())).contains("has exited; waiting for", "sleep 7 (pid ");
    }

    /** The JDK's own pipes end at the first read after the script's exit. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void outputAndCountersThatComeInPiecesAreWhole(int threads) throws Exception {
        input("a\n", "b\n");
        String mapper = script("map", """
                (for i in 1 2 3; do sleep 0.1; echo $i; echo reporter:counter:G,late,1 >&2; done) &
                cat
                """);

        Outcome sengi = oracle.run(Engine.SENGI, streaming("-mapper", mapper).with("sengi.threads", threads));

        assertThat(sengi.lines()).containsExactly("1\t", "1\t", "2\t", "2\t", "3\t", "3\t", "a\t", "b\t");
        assertThat(sengi.counter("G", "late")).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({"1, '', 100", "1, >/dev/null 2>&1, 0", "2, >/dev/null 2>&1, 0"})
    void whatIsNotWaitedForFinishesItsWorkAfterTheJob(int threads, String redirection, int joinMillis)
            throws Exception {
        input("a\n", "b\n");
        Path go = Path.of(oracle.path("go").toString());
        String mapper = script("map", """
                (until [ -e GO ]; do sleep 0.1; done; : > GO$mapreduce_task_partition) %s &
                cat
                """.formatted(redirection).replace("GO", go.toString()));

        Outcome sengi = oracle.run(
                Engine.SENGI,
                streaming("-mapper", mapper).with("sengi.threads", threads).with("stream.joindelay.milli", joinMillis));
        Files.createFile(go);

        // The class's timeout is the assertion.
        while (!Files.exists(Path.of(go + "0")) || !Files.exists(Path.of(go + "1"))) {
            Thread.sleep(10);
        }
        assertThat(sengi.lines()).containsExactly("a\t", "b\t");
    }
}
