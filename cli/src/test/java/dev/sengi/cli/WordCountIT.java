package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordCountIT {
    private static final Path SAMPLE = Sengi.HOME.resolve("samples/sengi.txt");

    @TempDir
    Path folder;

    @Test
    void countsTheSampleAndNeverTouchesAnExistingOutput() throws IOException {
        Sengi sengi = new Sengi(folder);
        assertThat(sengi.run("wordcount", "-m", 5, SAMPLE, "out").succeeded().err())
                .contains("5 maps");
        Path part = folder.resolve("out/part-r-00000");
        assertThat(Files.readAllLines(part)).contains("hawk\t2", "sengi\t5");

        Files.writeString(part, "mine");
        Sengi.Result again = sengi.run("wordcount", SAMPLE, "out");
        assertThat(again.exitCode()).isEqualTo(1);
        assertThat(again.err()).contains("already exists");
        assertThat(part).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource({
        "-m five in out, -m is \"five\"",
        "-r 0 in out, -r is \"0\"",
        "in out -m, Missing required parameter for option '-m'",
        "in, at least one input path"
    })
    void badArgumentsGetOneLineAndTheUsage(String arguments, String message) {
        Sengi.Result result = new Sengi(folder).run((Object[]) ("wordcount " + arguments).split(" "));
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err().lines().findFirst().orElseThrow()).contains(message);
        assertThat(result.err()).contains("Usage: sengi [options] wordcount");
    }
}
