package dev.sengi.examples.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.MatrixProduct;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatrixMultiplyTest {
    @TempDir
    Path folder;

    /** Whole numbers keep the sums exact, so the two jobs must agree although they round differently. */
    @Test
    void writesWhatTheBuiltInProductWrites() throws Exception {
        Random random = new Random(2);
        writeRecords(
                "left.seq", 7, () -> random.ints(13, -99, 99).asDoubleStream().toArray());
        writeRecords(
                "right.seq", 31, () -> random.ints(13, -99, 99).asDoubleStream().toArray());

        runByHand("stock");
        runByHand("local");
        new MatrixProduct(hadoopPath("left.seq"), hadoopPath("right.seq"))
                .recordsAreColumns()
                .writeTo(hadoopPath("built-in"), configuration("local"));

        assertThat(readRecords("stock"))
                .hasSize(31)
                .isEqualTo(readRecords("local"))
                .isEqualTo(readRecords("built-in"));
    }

    private void runByHand(String on) throws Exception {
        String[] args = {
            hadoopPath("left.seq").toString(),
            hadoopPath("right.seq").toString(),
            hadoopPath(on).toString()
        };
        assertThat(ToolRunner.run(configuration(on), new MatrixMultiply(), args))
                .isZero();
    }

    private Configuration configuration(String on) {
        Configuration conf = new Configuration();
        conf.set("sengi.on", on);
        conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
        return conf;
    }

    private void writeRecords(String name, int count, Supplier<double[]> cells) throws IOException {
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.file(hadoopPath(name)),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(DoubleArrayWritable.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
            for (int index = 0; index < count; index++) {
                out.append(new IntWritable(index), new DoubleArrayWritable(cells.get()));
            }
        }
    }

    private List<String> readRecords(String output) throws IOException {
        List<String> records = new ArrayList<>();
        try (SequenceFile.Reader in = new SequenceFile.Reader(
                new Configuration(), SequenceFile.Reader.file(hadoopPath(output + "/part-r-00000")))) {
            DoubleArrayWritable cells = new DoubleArrayWritable();
            for (IntWritable index = new IntWritable(); in.next(index, cells); ) {
                records.add(index + " " + Arrays.toString(cells.toDoubles()));
            }
        }
        return records;
    }

    private org.apache.hadoop.fs.Path hadoopPath(String name) {
        return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
    }
}
