package dev.sengi.engine.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Hadoop's file system needs winutils there")
class FastLocalFileSystemTest {
    private static final long SEED = Long.getLong("sengi.seed", System.nanoTime());
    private static final Path FILE = new Path("file");
    private static final String[] NAMES = {"a", "b c", "d%20", "a/x", "a/y#z", "b c/x", "a/x/deep", "a/../d%20"};

    @TempDir
    java.nio.file.Path folder;

    private final Configuration conf = new Configuration();

    static {
        System.err.println("repeat with -Dsengi.seed=" + SEED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"022", "077", "000"})
    void randomOperationsHaveHadoopsEffects(String umask) throws IOException {
        conf.set("fs.permissions.umask-mode", umask);
        conf.setLong("fs.local.block.size", 12345);
        Twins twins = new Twins(folder, conf);
        Random random = new Random(SEED + umask.hashCode());
        for (int step = 0; step < 200; step++) {
            Path path = new Path(NAMES[random.nextInt(NAMES.length)]);
            Path other = new Path(NAMES[random.nextInt(NAMES.length)]);
            FsPermission mode = new FsPermission((short) (0700 | random.nextInt(02000)));
            boolean flag = random.nextBoolean();
            int operation = random.nextInt(10);
            twins.same(
                    "seed " + SEED + ": operation " + operation + " on " + path, (files, root) -> switch (operation) {
                        case 0, 1 -> write(files.create(path, mode, flag, 4096, (short) 1, 1, null));
                        case 2 -> write(files.getRaw().create(path, flag));
                        case 3 -> flag ? files.mkdirs(path) : files.mkdirs(path, mode);
                        case 4 -> files.delete(path, flag);
                        // Hadoop copies a folder into itself without end.
                        case 5 -> files.isFile(path) && files.rename(path, other);
                        case 6 -> describe(files.listStatus(path));
                        case 7 -> describe(files.getFileStatus(path));
                        case 8 -> {
                            try (FSDataInputStream in = files.open(path)) {
                                yield in.read();
                            }
                        }
                        default -> {
                            if (files.exists(path)) {
                                files.setPermission(path, mode);
                            }
                            yield files.exists(path);
                        }
                    });
            twins.assertSameFiles();
        }
    }

    @Test
    void listingsHaveHadoopsOrderPathsAndTimes() throws IOException {
        Twins twins = new Twins(folder, conf);
        java.nio.file.Path shared = Files.createDirectory(folder.resolve("shared"));
        for (String name : List.of("z", "a:b", "sp ace", "100%", "q?", ".hidden", ".z.crc", "_under")) {
            Files.writeString(shared.resolve(name), name);
        }
        Files.createSymbolicLink(shared.resolve("link"), shared.resolve("z"));
        Files.createSymbolicLink(shared.resolve("broken"), shared.resolve("gone"));

        String listing = twins.same("listing", (files, root) -> Arrays.stream(files.listStatus(new Path("../shared")))
                .map(status -> status.getPath().toUri() + " " + status.getModificationTime() + " " + status.getLen())
                .toList());

        assertThat(listing).contains("a:b", "link").doesNotContain("broken", ".crc");
    }

    @Test
    void aSharedFolderKeepsHandingDownItsGroup() throws IOException {
        Twins twins = new Twins(folder, conf);
        twins.same("mkdirs", (files, root) -> {
            Files.setAttribute(root, "unix:mode", 02775);
            return files.mkdirs(new Path("a/b"), new FsPermission((short) 0700));
        });
        twins.assertSameFiles();
    }

    @ParameterizedTest
    @CsvSource({"sound,512", "sound,100", "none,512", "unverified,512", "raw,512", "garbage,512", "empty,512"})
    void randomReadsGiveHadoopsAnswers(String checksums, int chunkBytes) throws IOException {
        conf.setInt("file.bytes-per-checksum", chunkBytes);
        Twins twins = new Twins(folder, conf);
        byte[] data = randomBytes(700_001);
        String answers = twins.same("seed " + SEED, (files, root) -> {
            files.setWriteChecksum(!checksums.equals("none"));
            files.setVerifyChecksum(!checksums.equals("unverified"));
            writeFile(files, data);
            if (checksums.equals("garbage") || checksums.equals("empty")) {
                Files.writeString(root.resolve(".file.crc"), checksums.equals("empty") ? "" : "not checksums");
            }
            try (FSDataInputStream in = (checksums.equals("raw") ? files.getRaw() : files).open(FILE)) {
                return readAtRandom(in, data.length);
            }
        });
        assertThat(answers).startsWith("[");
        twins.assertSameFiles();
    }

    @ParameterizedTest
    @CsvSource({"changed,10", "changed,300000", "appended,0", "shortened,1000", "shortened,1024", "sumsCut,208"})
    void damageIsFoundWhereHadoopFindsIt(String damage, int at) throws IOException {
        Twins twins = new Twins(folder, conf);
        byte[] data = randomBytes(512 * 700);
        for (int readBytes : new int[] {1, 100, 4096, 5000, 100_000}) {
            twins.same(damage + " read by " + readBytes, (files, root) -> {
                writeFile(files, data);
                java.nio.file.Path file = root.resolve(damage.equals("sumsCut") ? ".file.crc" : "file");
                byte[] stored = Files.readAllBytes(file);
                stored[at] ^= (byte) (damage.equals("changed") ? 1 : 0);
                Files.write(file, damage.startsWith("s") ? Arrays.copyOf(stored, at) : stored);
                if (damage.equals("appended")) {
                    Files.writeString(file, "more", StandardOpenOption.APPEND);
                }
                long sound = 0;
                FSDataInputStream in = files.open(FILE);
                try {
                    byte[] buffer = new byte[readBytes];
                    for (int count; (count = in.read(buffer)) > 0; ) {
                        sound += count;
                    }
                    return sound;
                } catch (IOException e) {
                    return sound + " " + e + (damage.equals("changed") ? " now at " + in.getPos() : "");
                } finally {
                    in.close();
                }
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void randomWritesLeaveHadoopsFilesEvenIfNeverClosed(boolean checksums, boolean close) throws IOException {
        Twins twins = new Twins(folder, conf);
        byte[] data = randomBytes(200_000);
        List<FSDataOutputStream> open = new ArrayList<>();
        for (int writes : new int[] {0, 3, 60, 5_000}) {
            twins.same("seed " + SEED, (files, root) -> {
                files.setWriteChecksum(checksums);
                FSDataOutputStream out = files.create(new Path("file-" + writes));
                open.add(out);
                Random random = new Random(SEED);
                for (int i = 0; i < writes; i++) {
                    switch (random.nextInt(50)) {
                        case 0 -> out.write(data, 7, random.nextInt(data.length - 7));
                        case 1 -> out.hflush();
                        case 2, 3 -> out.write(i);
                        case 4, 5 -> out.writeLong(i);
                        default -> out.write(data, i, random.nextInt(300));
                    }
                }
                if (close) {
                    out.close();
                }
                return out.getPos() + " " + out.size();
            });
        }
        LocalFiles.settle();
        twins.assertSameFiles();
        for (FSDataOutputStream out : open) {
            out.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void misusedStreamsAnswerAsHadoopsDo(boolean checksums) throws IOException {
        Twins twins = new Twins(folder, conf);
        twins.same("writing after close", (files, root) -> {
            FSDataOutputStream out = (checksums ? files : files.getRaw()).create(FILE);
            out.writeUTF("some text");
            out.close();
            out.write(1);
            Throwable late = catchThrowable(() -> out.write(new byte[20_000]));
            out.close();
            return late == null ? "accepted" : late.getClass();
        });
        twins.same("marks", (files, root) -> {
            try (FSDataInputStream in = (checksums ? files : files.getRaw()).open(FILE)) {
                Throwable unmarked = catchThrowable(in::reset);
                in.read();
                in.mark(10);
                in.readInt();
                return in.markSupported() + " " + unmarked + " " + catchThrowable(in::reset) + " " + in.read();
            }
        });
        twins.assertSameFiles();
    }

    @Test
    void manyOpenFilesAreHadoopsToo() throws IOException {
        Twins twins = new Twins(folder, conf);
        byte[] data = randomBytes(1_000);
        twins.same("writes", (files, root) -> {
            List<FSDataOutputStream> open = new ArrayList<>();
            for (int file = 0; file < 80; file++) {
                open.add(files.create(new Path("file" + file)));
            }
            for (int write = 0; write < 5_000; write++) {
                open.get(write % open.size()).write(data, 0, write % data.length);
            }
            IOUtils.cleanupWithLogger(null, open.toArray(new Closeable[0]));
            return open.size();
        });
        twins.assertSameFiles();
    }

    @Test
    void aFailureBehindTheWriterIsNotLost() throws IOException {
        File file = folder.resolve("large").toFile();
        FileOutputStream stream = new FileOutputStream(file);
        FileOutput out = new FileOutput(file, new WriteBehind(stream, true), 4096);
        out.write(new byte[5 << 20]);
        stream.close();

        assertThatThrownBy(() -> {
                    for (int i = 0; i < 100_000; i++) {
                        out.write(new byte[100]);
                    }
                })
                .isInstanceOf(FSError.class);
        assertThatThrownBy(out::close).isInstanceOf(FSError.class).hasMessageContaining("Cannot write " + file);
    }

    @Test
    void writesFromSeveralThreadsStayWhole() throws IOException {
        String sorted = new Twins(folder, conf).same("lines", (files, root) -> {
            try (FSDataOutputStream out = files.create(FILE)) {
                IntStream.range(0, 20_000).parallel().forEach(line -> writeLine(out, line));
            }
            return Files.readAllLines(root.resolve("file")).stream()
                    .mapToInt(Integer::parseInt)
                    .distinct()
                    .count();
        });
        assertThat(sorted).isEqualTo("20000");
    }

    @Test
    @SuppressWarnings("deprecation")
    void bytesAreCountedInHadoopsStatistics() throws IOException {
        byte[] data = randomBytes(300_000);
        String counted = new Twins(folder, conf).same("statistics", (files, root) -> {
            FileSystem.Statistics statistics = FileSystem.getStatistics("file", RawLocalFileSystem.class);
            statistics.reset();
            writeFile(files, data);
            try (FSDataInputStream in = files.open(FILE)) {
                in.readAllBytes();
            }
            // Hadoop reads the last checksum again at each call that finds the end.
            return statistics.getBytesWritten() + " " + statistics.getBytesRead() / 100;
        });
        assertThat(counted).isEqualTo("302352 3023");
        assertThat(FileSystem.getAllStatistics())
                .filteredOn(statistics -> statistics.getScheme().equals("file"))
                .hasSize(1);
    }

    @Test
    void aFullDiskIsHadoopsErrorAndNamesTheFile() throws IOException {
        File full = new File("/dev/full");
        assumeTrue(full.canWrite());
        FileOutput out = new FileOutput(full, new WriteBehind(new FileOutputStream(full), true), 4096);
        out.write(1);
        assertThatThrownBy(out::close).isInstanceOf(FSError.class).hasMessageContaining("Cannot write /dev/full");
    }

    private static List<String> readAtRandom(FSDataInputStream in, int length) {
        Random random = new Random(SEED);
        List<String> answers = new ArrayList<>();
        for (int step = 0; step < 400; step++) {
            byte[] bytes = new byte[random.nextInt(random.nextInt(5) == 0 ? 300_000 : 2_000)];
            int position = random.nextInt(length + length / 8) - 100;
            int operation = random.nextInt(7);
            try {
                long answer =
                        switch (operation) {
                            case 0 -> in.read();
                            case 1 -> in.read(position, bytes, 0, bytes.length);
                            case 2 -> in.skip(bytes.length);
                            case 3 -> in.read() < 0 ? 0 : in.available();
                            case 4 -> {
                                in.seek(position);
                                yield 0;
                            }
                            default -> in.read(bytes);
                        };
                answers.add(operation + ":" + answer + "@" + in.getPos() + "#" + Arrays.hashCode(bytes));
            } catch (IOException e) {
                answers.add(operation + ":" + e);
            }
        }
        return answers;
    }

    private static String describe(FileStatus... statuses) {
        return Arrays.stream(statuses)
                .map(status -> List.of(
                                status.getPath().toUri(),
                                status.isDirectory() ? "folder" : status.getLen(),
                                status.getBlockSize(),
                                status.getReplication(),
                                status.getPermission(),
                                status.getOwner(),
                                status.getGroup())
                        .toString())
                .sorted()
                .toList()
                .toString();
    }

    private static long write(FSDataOutputStream out) throws IOException {
        try (out) {
            out.writeUTF("some text");
            return out.getPos();
        }
    }

    private static void writeLine(FSDataOutputStream out, int line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static void writeFile(LocalFileSystem files, byte[] data) throws IOException {
        try (FSDataOutputStream out = files.create(FILE)) {
            out.write(data);
        }
    }

    private static byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        new Random(SEED).nextBytes(bytes);
        return bytes;
    }
}
