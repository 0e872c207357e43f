package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged files are read or refused by name, within a cap on time and memory. {@code -Dsengi.rounds} runs more. */
class FuzzTest extends MatrixFiles {
    private static final long MAX_ALLOCATED_BYTES = 32 << 20;
    private static final long MAX_CPU_NANOS = 2_000_000_000;
    private static final List<String> INSERTS = List.of(
            "999999999",
            "99999999999999999999",
            "-",
            "\"",
            "\n",
            ",",
            ";",
            "\t",
            "e",
            "#",
            "%",
            "\177\377\377\377",
            "\377\377\377\377",
            "\214\177\377\377\377",
            "\0");

    private final ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @ValueSource(strings = {"csv", "npy", "array.mtx", "coordinate.mtx", "NONE", "RECORD", "BLOCK"})
    @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void damageIsNeverACrash(String format) throws Exception {
        String sound = sample(format);
        load(write("fuzz." + format, sound.getBytes(StandardCharsets.ISO_8859_1)));
        int refused = 0;
        for (int round = Integer.getInteger("sengi.rounds", 300); round > 0; round--) {
            Path file = write("fuzz." + format, damage(sound).getBytes(StandardCharsets.ISO_8859_1));
            long bytesBefore = thread.getCurrentThreadAllocatedBytes();
            long nanosBefore = thread.getCurrentThreadCpuTime();
            try (Workspace workspace = new Workspace(conf)) {
                Operand.open(Fixtures.hadoop(file), workspace).loader().call();
            } catch (BadMatrixException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
            assertThat(thread.getCurrentThreadAllocatedBytes() - bytesBefore).isLessThan(MAX_ALLOCATED_BYTES);
            assertThat(thread.getCurrentThreadCpuTime() - nanosBefore).isLessThan(MAX_CPU_NANOS);
        }
        assertThat(refused).isPositive();
    }

    private String sample(String format) throws IOException {
        double[][] cells = {{1.5, 0, 3}, {0, 5, -6e-9}, {3, 0, 9}};
        return switch (format) {
            case "csv" -> "\"a\",b,c\n" + Fixtures.csv(cells);
            case "npy" -> new String(Fixtures.npy(cells, false), StandardCharsets.ISO_8859_1);
            case "array.mtx" -> "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2.5\n3\n";
            case "coordinate.mtx" -> Fixtures.mtxCoordinates(cells, random);
            default ->
                Files.readString(
                        Fixtures.sequenceFile(
                                folder.resolve("sound"),
                                CompressionType.valueOf(format),
                                List.of(2, 0, 1),
                                List.of(cells),
                                conf),
                        StandardCharsets.ISO_8859_1);
        };
    }

    private String damage(String sound) {
        StringBuilder bytes = new StringBuilder(sound);
        for (int edits = 1 + random.nextInt(3); edits > 0 && !bytes.isEmpty(); edits--) {
            int at = random.nextInt(bytes.length());
            String insert = INSERTS.get(random.nextInt(INSERTS.size()));
            switch (random.nextInt(5)) {
                case 0 -> bytes.setCharAt(at, (char) random.nextInt(256));
                case 1 -> bytes.insert(at, insert);
                case 2 -> bytes.replace(at, at + insert.length(), insert);
                case 3 -> bytes.deleteCharAt(at);
                default -> bytes.setLength(at);
            }
        }
        return bytes.toString();
    }
}
