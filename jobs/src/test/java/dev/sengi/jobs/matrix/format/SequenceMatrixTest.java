package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SequenceMatrixTest extends MatrixFiles {
    private static final double[] ROW = {1, 2};

    @ParameterizedTest
    @CsvSource({"NONE, 3, 70, 400", "NONE, 40, 70, 3", "NONE, 1, 270000, 1", "RECORD, 2, 5, 20000", "BLOCK, 2, 700, 400"
    })
    void readsShuffledParts(CompressionType compression, int parts, int rows, int columns) throws Exception {
        double[][] cells = Fixtures.random(random, rows, columns, 0.1);
        assertThat(load(Fixtures.sequenceFolder(folder.resolve("parts"), cells, parts, compression, random, conf)))
                .isEqualTo(cells);
    }

    @ParameterizedTest
    @EnumSource
    void needsNoValueClass(CompressionType compression) throws Exception {
        String bytes = Files.readString(save(compression, List.of(0), List.of(ROW)), StandardCharsets.ISO_8859_1);
        Path renamed =
                write("renamed", bytes.replace("UsersArray", "NoSuchType").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(load(renamed)).isEqualTo(new double[][] {ROW});
    }

    @ParameterizedTest
    @EnumSource
    void namesFaultyRecords(CompressionType compression) throws Exception {
        assertRefused(save(compression, List.of(1, 0, 1), List.of(ROW, ROW, ROW)), "duplicate index", "key 1");
        assertRefused(
                save(compression, List.of(0, 2, Integer.MAX_VALUE), List.of(ROW, ROW, ROW)), "missing index", "key 1");
        assertRefused(save(compression, List.of(0, 1), List.of(ROW, new double[3])), "byte ", "index 1 has 3 cells");
        assertRefused(save(compression, List.of(), List.of()), "0 records");
        byte[] whole = Files.readAllBytes(save(compression, List.of(0, 1), List.of(ROW, ROW)));
        assertRefused(write("cut.seq", Arrays.copyOf(whole, whole.length - 3)), "byte ", "truncated");
        assertRefused(write("header.seq", Arrays.copyOf(whole, 30)), "truncated");
    }

    @Test
    void namesOtherValues() throws IOException {
        Path file = folder.resolve("words.seq");
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(Fixtures.hadoop(file)),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(Text.class))) {
            out.append(new IntWritable(0), new Text("1.5 2.5 3.5"));
        }
        assertRefused(file, "org.apache.hadoop.io.Text", "not an ArrayWritable of DoubleWritable");
    }

    private Path save(CompressionType compression, List<Integer> keys, List<double[]> rows) throws IOException {
        return Fixtures.sequenceFile(folder.resolve("rows.seq"), compression, keys, rows, conf);
    }
}
