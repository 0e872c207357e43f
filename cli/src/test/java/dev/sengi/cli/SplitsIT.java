package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.sengi.cli.Sengi.Result;
import dev.sengi.cli.drivers.AsksForMaps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitsIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeEightMegabytes() throws IOException {
        Files.write(Files.createDirectory(folder.resolve("in")).resolve("big"), new byte[8_000_000]);
    }

    @Test
    void showsWhyFiveMapsAreOne() {
        assertThat(splits("-D", "mapred.map.tasks=5", "in"))
                .containsPattern("new API +old API, local +old API, cluster\\s+maps +1 +1 +5\\s")
                .contains(
                        "min(goal 1,600,000, block 33,554,432)) = 1,600,000",
                        "No effect: mapred.map.tasks=5 (from the command line)",
                        "new API: ignored, as only the old API reads it; use --maps 5, or -D"
                                + " mapreduce.input.fileinputformat.split.maxsize=1600000",
                        "old API, local: ignored, as local mode resets it to 1")
                .doesNotContain("cluster: ");
    }

    @Test
    void showsThatOnlyTheNewApiHasAMaximum() {
        assertThat(splits("-Dmapred.max.split.size=2000000", "-Dmapreduce.min.split.size=7", "in"))
                .containsPattern("maps +4 +1 +2\\s")
                .contains(
                        "decided by the maximum, mapred.max.split.size=2000000 (from the command line)",
                        "old API, cluster: ignored, as only the new API reads it; use -D mapreduce.job.maps=4",
                        "No effect: mapreduce.min.split.size=7",
                        "use -D mapreduce.input.fileinputformat.split.minsize=7");
    }

    @Test
    void tracesASettingToTheSitesFileAndAnswersInJson() throws IOException {
        Path site = Files.createDirectory(folder.resolve("site"));
        Files.writeString(
                site.resolve("mapred-site.xml"),
                "<configuration><property name='mapred.max.split.size' value='1000000'/></configuration>");
        Files.createFile(folder.resolve("in/_\"odd\""));

        Result result = new Sengi(folder)
                .env("HADOOP_CONF_DIR", site)
                .run("splits", "--json", "--api", "new", "--maps", "5", "in")
                .succeeded();

        JsonObject json = JsonParser.parseString(result.out()).getAsJsonObject();
        assertThat(json.getAsJsonArray("apis")).hasSize(1);
        JsonObject api = json.getAsJsonArray("apis").get(0).getAsJsonObject();
        assertThat(api.get("maps").getAsInt()).isEqualTo(8);
        assertThat(api.get("decidedBy").getAsString()).contains("mapred.max.split.size=1000000 (from mapred-site.xml)");
        assertThat(api.get("closestMaps").getAsInt()).isEqualTo(5);
        assertThat(api.get("closestSettings").toString()).contains("split.maxsize\":1600000");
        assertThat(json.getAsJsonArray("skipped")
                        .get(0)
                        .getAsJsonObject()
                        .get("path")
                        .getAsString())
                .endsWith("/in/_\"odd\"");
    }

    @Test
    void sumsUpManyFilesOnOneScreen() throws IOException {
        for (int i = 0; i < 500; i++) {
            Files.writeString(folder.resolve("in/" + i + ".gz"), "x");
            Files.writeString(folder.resolve("in/." + i), "x");
        }

        String answer = splits("in");

        assertThat(answer)
                .containsPattern("maps +501 +501 +502\\s")
                .contains("Cannot be split (500): its codec, GzipCodec", "Skipped (500): its name starts", "497 more");
        assertThat(answer.lines()).hasSizeLessThan(40);
    }

    @ParameterizedTest
    @CsvSource({
        "., 1, input.dir.recursive=true",
        "-Dmapred.max.split.size=64m in, 1, mapred.max.split.size=64m (from the command line) would fail a job",
        "--api both in, 2, must be old or new"
    })
    void refusesInOneLine(String arguments, int exitCode, String message) {
        Result result = new Sengi(folder).options("splits").run((Object[]) arguments.split(" "));

        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(result.err()).startsWith("error: ").contains(message).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void mapsAndExplainReachADriverThatIgnoresOptions() throws IOException {
        Files.writeString(folder.resolve("keys"), "mapreduce.job.maps\n".repeat(10));

        Result result = new Sengi(folder)
                .options("--maps", "3", "--explain")
                .probe("run", "keys", "out")
                .succeeded();

        assertThat(result.err()).contains("plan of job \"probe\"", "3 maps: 1 file cut for --maps 3");
        assertThat(Files.readAllLines(folder.resolve("out/part-00000")))
                .hasSize(10)
                .containsOnly("mapreduce.job.maps\t3");
    }

    @Test
    void aDriverThatSetsTheOldNameBeforeHadoopKnowsItIsTold() throws IOException {
        Files.writeString(folder.resolve("small"), "a\n");

        Result result = new Sengi(folder)
                .run("jar", Sengi.jarOf(AsksForMaps.class), AsksForMaps.class.getName(), "small", "out")
                .succeeded();

        assertThat(result.err()).contains("mapred.map.tasks=5 has no effect: Hadoop gives the job 1 map; use --maps 5");
    }

    private String splits(Object... arguments) {
        return new Sengi(folder).options("splits").run(arguments).succeeded().out();
    }
}
