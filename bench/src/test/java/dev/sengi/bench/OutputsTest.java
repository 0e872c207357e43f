package dev.sengi.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputsTest {
    @TempDir
    Path expected;

    @TempDir
    Path actual;

    @Test
    void namesTheFirstByteThatDiffers() throws IOException {
        Files.writeString(expected.resolve("part-r-00000"), "a\t1\n");
        Files.writeString(actual.resolve("part-r-00000"), "a\t2\n");

        assertThatThrownBy(() -> Outputs.checkSameBytes(expected, actual))
                .hasMessageContaining("part-r-00000 at byte 2");
    }

    @Test
    void comparesChecksumFiles() throws IOException {
        Files.writeString(expected.resolve(".part-r-00000.crc"), "x");
        Files.writeString(actual.resolve(".part-r-00000.crc"), "y");

        assertThatThrownBy(() -> Outputs.checkSameBytes(expected, actual)).hasMessageContaining(".crc at byte 0");
    }

    @Test
    void joinsPartsThatAreNamedDifferently() throws IOException {
        Files.writeString(expected.resolve("part-r-00000"), "a\t1\nb\t1\n");
        Files.writeString(actual.resolve("first"), "a\t1\n");
        Files.writeString(actual.resolve("_notes"), "not data");
        assertThatThrownBy(() -> Outputs.checkSameBytes(expected, actual)).hasMessageContaining("differs");

        Files.writeString(actual.resolve("second"), "b\t1\n");
        assertThatNoException().isThrownBy(() -> Outputs.checkSameBytes(expected, actual));
    }

    @Test
    void comparesSequenceFilesByTheirRecords() throws IOException {
        Path wanted = writeSequenceFile(expected, "value");
        Path found = writeSequenceFile(actual, "value");
        assertThat(Files.mismatch(wanted, found)).isNotNegative();
        assertThatNoException().isThrownBy(() -> Outputs.checkSameRecords(expected, actual));

        writeSequenceFile(actual, "other");
        assertThatThrownBy(() -> Outputs.checkSameRecords(expected, actual)).hasMessageContaining("records");
    }

    private static Path writeSequenceFile(Path folder, String value) throws IOException {
        Path file = folder.resolve("part-m-00000");
        try (Writer writer = SequenceFile.createWriter(
                new Configuration(),
                Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                Writer.keyClass(Text.class),
                Writer.valueClass(Text.class))) {
            writer.append(new Text("key"), new Text(value));
        }
        return file;
    }
}
