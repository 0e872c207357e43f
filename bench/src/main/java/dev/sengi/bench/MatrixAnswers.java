package dev.sengi.bench;

import dev.sengi.bench.input.Matrices;
import dev.sengi.examples.matrix.DoubleArrayWritable;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.jspecify.annotations.Nullable;

/** Compares two products number by number, in the order of their files. Peers add in other orders, so last digits differ. */
final class MatrixAnswers {
    /** Far above the rounding of a sum of thousands of terms below 1, and far below a term that was left out. */
    private static final double TOLERANCE = 1e-8;

    private static final int CHUNK_BYTES = 1 << 20;
    private static final Pattern SEPARATOR = Pattern.compile("[, ]");

    /** The numbers of a file, some at a time. */
    private interface Chunks extends Closeable {
        /** Empty at the end. */
        double[] next() throws IOException;
    }

    private MatrixAnswers() {}

    static void checkClose(Path expected, Path actual) throws IOException {
        try (Numbers wanted = new Numbers(expected);
                Numbers found = new Numbers(actual)) {
            long index = 0;
            for (; wanted.hasNext() && found.hasNext(); index++) {
                double want = wanted.next();
                double have = found.next();
                if (!(Math.abs(want - have) <= TOLERANCE)) {
                    throw new BenchException(
                            "number " + index + " is " + have + " in " + actual + ", but " + want + " in " + expected);
                }
            }
            if (index == 0 || wanted.hasNext() || found.hasNext()) {
                throw new BenchException(actual + " or " + expected + " ends after " + index + " numbers");
            }
        }
    }

    private static final class Numbers implements Closeable {
        private final Path folder;
        private final Iterator<Path> names;
        private @Nullable Chunks file;
        private double[] chunk = {};
        private int taken;

        Numbers(Path folder) throws IOException {
            this.folder = folder;
            names = Outputs.dataFiles(folder).iterator();
        }

        boolean hasNext() throws IOException {
            while (taken == chunk.length && (file != null || names.hasNext())) {
                file = file == null ? open(folder.resolve(names.next())) : file;
                chunk = file.next();
                taken = 0;
                if (chunk.length == 0) {
                    close();
                }
            }
            return taken < chunk.length;
        }

        double next() {
            return chunk[taken++];
        }

        @Override
        public void close() throws IOException {
            if (file != null) {
                file.close();
                file = null;
            }
        }
    }

    private static Chunks open(Path file) throws IOException {
        String name = file.getFileName().toString();
        return name.endsWith(".npy") ? npy(file) : name.startsWith("part-r-") ? records(file) : text(file);
    }

    private static Chunks npy(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        in.skipNBytes(Matrices.NPY_HEADER_BYTES);
        return new Chunks() {
            @Override
            public double[] next() throws IOException {
                byte[] bytes = in.readNBytes(CHUNK_BYTES);
                double[] numbers = new double[bytes.length / Double.BYTES];
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer()
                        .get(numbers);
                return numbers;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    /** Each record's key, and then its cells. */
    private static Chunks records(Path file) throws IOException {
        SequenceFile.Reader in = new SequenceFile.Reader(
                new Configuration(), SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toUri())));
        return new Chunks() {
            @Override
            public double[] next() throws IOException {
                IntWritable key = new IntWritable();
                DoubleArrayWritable cells = new DoubleArrayWritable();
                return in.next(key, cells)
                        ? DoubleStream.concat(DoubleStream.of(key.get()), Arrays.stream(cells.toDoubles()))
                                .toArray()
                        : new double[0];
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    private static Chunks text(Path file) throws IOException {
        BufferedReader in = Files.newBufferedReader(file);
        if (file.toString().endsWith(".mtx")) {
            // The banner and the sizes, which Spark does not write.
            in.readLine();
            in.readLine();
        }
        return new Chunks() {
            @Override
            public double[] next() throws IOException {
                String line = in.readLine();
                return line == null
                        ? new double[0]
                        : SEPARATOR
                                .splitAsStream(line)
                                .mapToDouble(Double::parseDouble)
                                .toArray();
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }
}
