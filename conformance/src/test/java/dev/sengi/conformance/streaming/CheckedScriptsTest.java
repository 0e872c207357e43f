package dev.sengi.conformance.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.check.Checked;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "elsewhere scripts cannot be watched")
class CheckedScriptsTest extends WithScripts {
    @BeforeEach
    void writeInput() throws IOException {
        input("a\t1\na\t2\na\t30\na\t4\nb\t5\n");
    }

    private Checked combineAndReduce(String result) throws Exception {
        String script = script(
                "reduce.sh",
                "awk '{ s[$1] += $2; n[$1]++ } END { for (k in s) print k \"\\t\" " + result + " }' | sort");
        return Checked.run(
                oracle,
                streaming("-mapper", "cat", "-combiner", script, "-reducer", script)
                        .with(Settings.THREADS, 1));
    }

    @Test
    void passesASumAndFindsAMean() throws Exception {
        combineAndReduce("s[k]").assertSound("without the combiner", "several times", "another order");
        assertThat(combineAndReduce("s[k] / n[k]").headlines())
                .contains("the answer changes with the combiner run several times");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapper", "combiner", "reducer"})
    void neverRunsAScriptAgainThatWasSeenToWrite(String role) throws Exception {
        String log = oracle.path("log").toString();
        String writer = script("writer", "cat; . \"$0.module\"");
        oracle.write("writer.module", "echo ran >> " + log);

        Checked checked = Checked.run(
                oracle,
                role.equals("mapper") ? streaming("-mapper", writer) : streaming("-mapper", "cat", "-" + role, writer));

        assertThat(checked.said())
                .contains(": not checked", "not run again: the " + role, "writes " + log)
                .doesNotContain("no findings");
        assertThat(Path.of(log)).hasContent("ran\n");
    }

    @Test
    void stopsARerunBeforeAWriteThatOnlyItWouldMake() throws Exception {
        String log = oracle.path("log").toString();
        String reducer = script("reduce", "awk 'NR > 1 { print > \"" + log + "\" } END { print NR }'");

        Checked checked = Checked.run(oracle, streaming("-mapper", "cat", "-combiner", "sed 1!d", "-reducer", reducer));

        assertThat(checked.said()).contains("not run again: in a rerun the reducer", "writes " + log);
        assertThat(Path.of(log)).doesNotExist();
    }

    @Test
    void checksAScriptThatOnlyLooksAsIfItWrote() throws Exception {
        String mapper = script("map", "if false; then tee /tmp/log; fi; expand -t 1 | tr ' ' '\\t'");

        Checked.run(oracle, streaming("-mapper", mapper, "-reducer", "sort")).assertSound();
    }
}
