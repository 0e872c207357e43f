package dev.sengi.bench.input;

import dev.sengi.examples.matrix.DoubleArrayWritable;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;

/** Factors of matrix products, with cells drawn evenly from -1 to 1. */
public final class Matrices {
    /** The cells of a generated .npy file start here. */
    public static final int NPY_HEADER_BYTES = 128;

    private static final int CLASSIC_SIDE = 2000;
    private static final int SPARSE_ROW_ENTRIES = 10;

    private Matrices() {}

    /** {@code left.seq}, 2000 rows of 2000, and {@code right.seq}, so many columns of 2000. */
    public static Input sequenceFiles(int columns) {
        return new Input("matrix-seq", columns, (folder, size) -> {
            writeRecords(folder.resolve("left.seq"), CLASSIC_SIDE, 1);
            writeRecords(folder.resolve("right.seq"), size, 2);
        });
    }

    /** {@code left.npy} and {@code right.npy}, both square. */
    public static Input square(int side) {
        return npy("square", side, size -> size, size -> size, size -> size);
    }

    /** As {@link #square}, with the left factor's rows, the inner size and the right factor's columns given by the size. */
    public static Input npy(
            String name, long fullSize, LongUnaryOperator rows, LongUnaryOperator depth, LongUnaryOperator columns) {
        return new Input("matrix-" + name, fullSize, (folder, size) -> {
            writeNpy(folder.resolve("left.npy"), rows.applyAsLong(size), depth.applyAsLong(size), 1);
            writeNpy(folder.resolve("right.npy"), depth.applyAsLong(size), columns.applyAsLong(size), 2);
        });
    }

    /** As {@link #square}, and the same cells in {@code left.csv} and {@code right.csv}. */
    public static Input csv(int side) {
        return new Input("matrix-csv", side, (folder, size) -> {
            square(side).generator().write(folder, size);
            writeCsv(folder.resolve("left.csv"), size, 1);
            writeCsv(folder.resolve("right.csv"), size, 2);
        });
    }

    /** {@code matrix.mtx}, square, with ten entries a row in columns drawn evenly. */
    public static Input sparse(int side) {
        return new Input("matrix-sparse", side, (folder, size) -> {
            SplittableRandom random = new SplittableRandom(1);
            long perRow = Math.min(size, SPARSE_ROW_ENTRIES);
            try (Writer out = Files.newBufferedWriter(folder.resolve("matrix.mtx"))) {
                out.write("%%MatrixMarket matrix coordinate real general\n" + size + " " + size + " " + size * perRow
                        + "\n");
                for (long row = 1; row <= size; row++) {
                    for (long column :
                            random.longs(1, size + 1).distinct().limit(perRow).toArray()) {
                        out.write(row + " " + column + " " + cell(random) + "\n");
                    }
                }
            }
        });
    }

    private static void writeRecords(Path file, long records, int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        double[] cells = new double[CLASSIC_SIDE];
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(DoubleArrayWritable.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
            for (int index = 0; index < records; index++) {
                Arrays.setAll(cells, i -> cell(random));
                out.append(new IntWritable(index), new DoubleArrayWritable(cells));
            }
        }
    }

    private static void writeNpy(Path file, long rows, long columns, int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        String header = "\223NUMPY\1\0" + (char) (NPY_HEADER_BYTES - 10)
                + "\0{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20))) {
            out.writeBytes(header + " ".repeat(NPY_HEADER_BYTES - 1 - header.length()) + "\n");
            for (long i = 0; i < rows * columns; i++) {
                out.writeLong(Long.reverseBytes(Double.doubleToLongBits(cell(random))));
            }
        }
    }

    private static void writeCsv(Path file, long side, int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long i = 1; i <= side * side; i++) {
                out.write(cell(random) + (i % side == 0 ? "\n" : ","));
            }
        }
    }

    private static double cell(SplittableRandom random) {
        return random.nextDouble(-1, 1);
    }
}
