package dev.sengi.conformance.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.check.Checked;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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

    @Test
    void neverRunsAScriptTwiceThatWritesAFixedFile() throws Exception {
        String log = oracle.path("log").toString();
        Checked checked = Checked.run(oracle, streaming("-mapper", script("map.sh", "cat; echo ran >> " + log)));
        assertThat(checked.said())
                .contains(": not checked", "not run again: map.sh may write outside the output folder")
                .doesNotContain("no findings");
        assertThat(Path.of(log)).hasContent("ran\n");
    }
}
