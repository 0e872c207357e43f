package dev.sengi.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.bench.Contender.Kind;
import dev.sengi.bench.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnswersTest {
    private static final Contender SENGI = new Contender("sengi", Kind.SENGI, programs -> List.of());
    private static final Contender HADOOP = new Contender("hadoop", Kind.HADOOP, programs -> List.of());
    private static final Contender SHELL = new Contender("shell", Kind.OTHER, programs -> List.of());
    private static final Workload WORKLOAD =
            new Workload("count", "A count", Inputs.zipf(1), List.of(SENGI, HADOOP, SHELL));

    @TempDir
    Path folder;

    @Test
    void sengiIsNeverItsOwnReference() throws IOException {
        assertThat(check(SENGI, "part", "a")).startsWith("UNCHECKED");
        assertThat(check(SENGI, "part", "a")).startsWith("UNCHECKED");
    }

    @Test
    void aKeptAnswerChecksLaterRuns() throws IOException {
        assertThat(check(HADOOP, "part", "a")).isEqualTo("reference");

        assertThat(check(SENGI, "part", "a")).isEqualTo("same as hadoop");
        assertThatThrownBy(() -> check(SENGI, "part", "b")).hasMessageStartingWith("WRONG OUTPUT");
        assertThatThrownBy(() -> check(HADOOP, "part", "b")).hasMessageStartingWith("WRONG OUTPUT");
    }

    @Test
    void onlyOtherPeersMayNameTheirFilesDifferently() throws IOException {
        check(HADOOP, "part", "a");

        assertThat(check(SHELL, "counts", "a")).isEqualTo("same as hadoop");
        assertThatThrownBy(() -> check(SENGI, "counts", "a")).hasMessageContaining("lacks [part]");
    }

    @Test
    void thePeerListedFirstTakesOverAsTheReference() throws IOException {
        assertThat(check(SHELL, "counts", "a")).isEqualTo("reference");
        assertThat(check(HADOOP, "part", "a")).isEqualTo("reference");

        assertThat(check(SHELL, "counts", "a")).isEqualTo("same as hadoop");
    }

    /** Uses new {@link Answers} each time, as separate runs of the command do. */
    private String check(Contender contender, String file, String content) throws IOException {
        Path output = Files.createTempDirectory(folder, "out");
        Files.writeString(output.resolve(file), content);
        return new Answers(WORKLOAD, folder.resolve("answers")).check(contender, output);
    }
}
