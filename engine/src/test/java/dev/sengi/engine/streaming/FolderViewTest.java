package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.fs.Scratch;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links and sh")
class FolderViewTest {
    private Path work;

    @BeforeEach
    void fillFolder(@TempDir Path parent) throws IOException {
        work = parent.toRealPath().resolve("work");
        for (String name : new String[] {"file", "sub/deep/file", "input", "out/part", "../neighbour"}) {
            Path file = work.resolve(name).normalize();
            Files.createDirectories(file.getParent());
            Files.setLastModifiedTime(Files.writeString(file, "old"), FileTime.fromMillis(1_000_000));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "echo > new, new",
        "printf new > file, file",
        "echo >> sub/deep/file, sub/deep/file",
        "rm file, file",
        "mkdir sub/made, sub/made",
        "cp input x; mv x input, input",
        "rm input, input",
        "echo > ../new, ../new"
    })
    void aChangeIsSeenAndDoesNotReachTheUser(String command, String changed) throws Exception {
        FolderView view = viewAfter(command);

        assertThat(view.firstChange()).isEqualTo(Path.of(changed));
        assertThat(work.toFile().list()).containsExactlyInAnyOrder("file", "sub", "input", "out", "scratch");
        assertThat(work.resolve("file")).hasContent("old");
        assertThat(work.resolve("sub/deep/file")).hasContent("old");
        assertThat(work.resolveSibling("new")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat file sub/deep/file input ../neighbour ../work/file",
                "echo > sub/tmp; echo > tmp; rm tmp sub/tmp",
                "mkdir __pycache__",
                "echo > out/side"
            })
    void readingAndPassingFilesAreNoChange(String command) throws Exception {
        FolderView view = viewAfter(command);

        assertThat(view.firstChange()).isNull();
        Scratch.delete(work.resolve("scratch"));
        assertThat(work.resolve("out/part")).exists();
    }

    @Test
    void aWriteThroughALinkIsSeen() throws Exception {
        assertThat(viewAfter("echo >> input").firstChange()).isEqualTo(Path.of("input"));
    }

    @Test
    void inACrowdedFolderTheNewestFilesAreCopied() throws Exception {
        for (int i = 0; i < 1_500; i++) {
            Files.setLastModifiedTime(Files.createFile(work.resolve("data" + i)), FileTime.fromMillis(1_000));
        }

        FolderView view = viewAfter("cat data*; echo >> file");

        assertThat(view.isPartial()).isTrue();
        assertThat(view.firstChange()).isEqualTo(Path.of("file"));
        assertThat(work.resolve("file")).hasContent("old");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sh -c 'cat >> input'                                | true
            sh -c 'cat >../neighbour'                           | true
            sh -c 'tee -a out/new'                              | true
            python3 -c "open('../neighbour', mode='a')"         | true
            sh -c 'cat >> file; cat > ../new 2>/dev/null'       | false
            python3 -c "open('input', 'r'); print(1 > 0)"       | false
            sed 's/<[^>]*>//g'                                  | false
            """)
    void aWritePastTheViewIsForeseen(String command, boolean past) throws Exception {
        JobConf conf = new JobConf(false);
        conf.set("stream.map.streamprocessor", URLEncoder.encode(command, UTF_8));

        assertThat(ScriptWrites.past(viewAfter("true"), conf, Role.MAPPER) != null)
                .isEqualTo(past);
    }

    private FolderView viewAfter(String command) throws Exception {
        Path root = Files.createDirectories(work.resolve("scratch/view"));
        FolderView view = new FolderView(root, work, Set.of(work.resolve("input")), Set.of(work.resolve("out")));
        Process shell = new ProcessBuilder("sh", "-ec", command)
                .directory(view.folder().toFile())
                .start();
        assertThat(shell.waitFor()).as("exit code").isZero();
        return view;
    }
}
