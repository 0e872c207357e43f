package dev.sengi.engine.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links, modes and signals")
class ScratchTest {
    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();
    private Path scratch;
    private Path work;

    @BeforeEach
    void makeFolders() throws IOException {
        scratch = folder.resolve("scratch");
        work = Files.createDirectory(folder.resolve("work"));
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void isPrivateAndReturnsAfterBeingDeleted() throws IOException {
        Path root = scratchIn(scratch.toString()).root();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
                .isEqualTo("rwx------");
        assertThat(scratchIn(scratch.toString()).root()).isEqualTo(root);

        Scratch.delete(scratch);

        assertThat(scratchIn(scratch.toString()).root()).isDirectory().hasParentRaw(scratch);
    }

    @Test
    void anUnusableFolderIsSkippedOrNamedWithItsSetting() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("sub");

        assertThat(scratchIn(blocked + ", file:" + scratch).root()).hasParentRaw(scratch);
        assertThatThrownBy(() -> scratchIn(blocked.toString()))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(blocked.toString(), "mapreduce.cluster.local.dir");
    }

    @Test
    void deletingFollowsNoLink() throws IOException {
        Path kept = Files.writeString(work.resolve("kept"), "x");
        Path closed = Files.createDirectories(scratch.resolve("closed"));
        Files.createSymbolicLink(closed.resolve("link"), work);
        Modes.set(closed, 0500);

        Scratch.delete(scratch);

        assertThat(scratch).doesNotExist();
        assertThat(kept).exists();
    }

    @Test
    void processesTakeTurnsAndOnlyTheDeadAreCleared() throws Exception {
        Process first = start("first");
        assertThat(first.inputReader().readLine()).isEqualTo("first");
        Path firstCopy = work.resolve("alias").toRealPath();
        Process second = start("second");
        while (scratch.toFile().list().length < 4) {
            Thread.sleep(10);
        }
        assertThat(firstCopy).exists();
        assertThat(work.resolve("alias")).hasContent("first");

        first.destroyForcibly().waitFor();
        assertThat(second.inputReader().readLine()).isEqualTo("second");
        assertThat(firstCopy).doesNotExist();

        second.destroyForcibly().waitFor();
        assertThat(work).isNotEmptyDirectory();
        Path root = scratchIn(scratch.toString()).root();
        assertThat(work).isEmptyDirectory();
        assertThat(scratch.toFile().list())
                .containsExactlyInAnyOrder(root.getFileName().toString(), root.getFileName() + ".lock");
    }

    @Test
    void aTerminatedProcessLeavesNothing() throws Exception {
        Files.createSymbolicLink(work.resolve("alias"), folder.resolve("sengi-scratch-lost/job-cache/0/file"));
        Process process = start("text");
        assertThat(process.inputReader().readLine()).isEqualTo("text");

        process.toHandle().destroy();
        process.waitFor();

        assertThat(work).isEmptyDirectory();
        assertThat(scratch).isEmptyDirectory();
    }

    private Process start(String content) throws IOException {
        Process process = CacheUser.start(work, scratch, Files.writeString(folder.resolve(content), content));
        processes.add(process);
        return process;
    }

    private static Scratch scratchIn(String folders) throws IOException {
        Configuration conf = new Configuration(false);
        conf.set(MRConfig.LOCAL_DIR, folders);
        return Scratch.of(conf);
    }
}
