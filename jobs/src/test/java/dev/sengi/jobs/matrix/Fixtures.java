package dev.sengi.jobs.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes and reads matrix files without the code under test, and multiplies by the plain triple loop. */
public final class Fixtures {
    /** Stands for a user's class. */
    public static final class UsersArray extends ArrayWritable {
        public UsersArray() {
            super(DoubleWritable.class);
        }
    }

    private Fixtures() {}

    public static Random seeded() {
        long seed = Long.getLong("sengi.seed", System.nanoTime());
        System.err.println("repeat with -Dsengi.seed=" + seed);
        return new Random(seed);
    }

    public static org.apache.hadoop.fs.Path hadoop(Path file) {
        return new org.apache.hadoop.fs.Path(file.toString());
    }

    /** @param density the share of cells that are not zero */
    public static double[][] random(Random random, int rows, int columns, double density) {
        double[][] cells = new double[rows][columns];
        for (double[] row : cells) {
            Arrays.setAll(
                    row,
                    i -> random.nextDouble() < density
                            ? Math.scalb(random.nextGaussian(), random.nextInt(-30, 30))
                            : 0);
        }
        return cells;
    }

    public static double[][] product(double scale, double[][] left, double[][] right, double[][] addend) {
        double[][] product = new double[left.length][right[0].length];
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right[0].length; j++) {
                double sum = 0;
                for (int k = 0; k < right.length; k++) {
                    sum = Math.fma(left[i][k], right[k][j], sum);
                }
                product[i][j] = addend == null ? scale * sum : scale * sum + addend[i][j];
            }
        }
        return product;
    }

    public static double[][] transposed(double[][] cells) {
        double[][] flipped = new double[cells[0].length][cells.length];
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < flipped.length; j++) {
                flipped[j][i] = cells[i][j];
            }
        }
        return flipped;
    }

    public static String csv(double[][] cells) {
        StringBuilder text = new StringBuilder();
        for (double[] row : cells) {
            text.append(Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(",", "", "\n")));
        }
        return text.toString();
    }

    public static byte[] npy(String type, boolean fortran, String shape, byte[] cells) {
        String fields = "{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': "
                + shape + ", }\n";
        byte[] header =
                ("\223NUMPY\1\0" + (char) fields.length() + "\0" + fields).getBytes(StandardCharsets.ISO_8859_1);
        return ByteBuffer.allocate(header.length + cells.length)
                .put(header)
                .put(cells)
                .array();
    }

    public static byte[] npy(double[][] cells, boolean fortran) {
        ByteBuffer bytes =
                ByteBuffer.allocate(8 * cells.length * cells[0].length).order(ByteOrder.LITTLE_ENDIAN);
        Arrays.stream(fortran ? transposed(cells) : cells)
                .flatMapToDouble(Arrays::stream)
                .forEach(bytes::putDouble);
        return npy("<f8", fortran, "(" + cells.length + ", " + cells[0].length + ")", bytes.array());
    }

    public static String mtxArray(double[][] cells) {
        return "%%MatrixMarket matrix array real general\n" + cells.length + " " + cells[0].length + "\n"
                + csv(transposed(cells)).replace(',', '\n');
    }

    public static String mtxCoordinates(double[][] cells, Random random) {
        List<String> entries = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            for (int j = 0; j < cells[0].length; j++) {
                if (cells[i][j] != 0) {
                    entries.add((i + 1) + " " + (j + 1) + " " + cells[i][j] + "\n");
                }
            }
        }
        Collections.shuffle(entries, random);
        return "%%MatrixMarket matrix coordinate real general\n" + cells.length + " " + cells[0].length + " "
                + entries.size() + "\n" + String.join("", entries);
    }

    /** The i-th record has the i-th key and the i-th row. */
    public static Path sequenceFile(
            Path file, CompressionType compression, List<Integer> keys, List<double[]> rows, Configuration conf)
            throws IOException {
        try (SequenceFile.Writer out = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(hadoop(file)),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(UsersArray.class),
                SequenceFile.Writer.compression(compression, new DefaultCodec()))) {
            for (int i = 0; i < keys.size(); i++) {
                UsersArray value = new UsersArray();
                value.set(
                        Arrays.stream(rows.get(i)).mapToObj(DoubleWritable::new).toArray(Writable[]::new));
                out.append(new IntWritable(keys.get(i)), value);
            }
        }
        return file;
    }

    /** Deals the rows, shuffled, to the parts of a folder. */
    public static Path sequenceFolder(
            Path folder, double[][] cells, int parts, CompressionType compression, Random random, Configuration conf)
            throws IOException {
        List<Integer> keys =
                new ArrayList<>(IntStream.range(0, cells.length).boxed().toList());
        Collections.shuffle(keys, random);
        for (int part = 0; part < parts; part++) {
            List<Integer> some = keys.subList(keys.size() * part / parts, keys.size() * (part + 1) / parts);
            sequenceFile(
                    folder.resolve("part-" + part),
                    compression,
                    some,
                    some.stream().map(key -> cells[key]).toList(),
                    conf);
        }
        Files.createFile(folder.resolve("_SUCCESS"));
        return folder;
    }

    /** Of a SequenceFile, the records, which must be in order. */
    public static double[][] read(Path output, Configuration conf) throws IOException {
        String name = output.getFileName().toString();
        return switch (name.substring(name.indexOf('.') + 1)) {
            case "csv" -> readText(Files.readAllLines(output), ",");
            case "tsv" -> readText(Files.readAllLines(output), "\t");
            case "txt" -> readText(Files.readAllLines(output), " ");
            case "mtx" -> readMtx(Files.readAllLines(output));
            case "npy" -> readNpy(Files.readAllBytes(output));
            case "seq" -> readRecords(output, conf);
            default -> readRecords(output.resolve("part-r-00000"), conf);
        };
    }

    private static double[][] readText(List<String> lines, String separator) {
        return lines.stream()
                .map(line -> Arrays.stream(line.split(separator))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double[][] readMtx(List<String> lines) {
        double[][] numbers = readText(lines.subList(1, lines.size()), " ");
        double[][] cells = new double[(int) numbers[0][0]][(int) numbers[0][1]];
        boolean array = lines.get(0).equals("%%MatrixMarket matrix array real general");
        assertThat(numbers.length - 1).isEqualTo(array ? cells.length * cells[0].length : (int) numbers[0][2]);
        for (int i = 0; i < numbers.length - 1; i++) {
            double[] entry = numbers[i + 1];
            if (array) {
                cells[i % cells.length][i / cells.length] = entry[0];
            } else {
                cells[(int) entry[0] - 1][(int) entry[1] - 1] += entry[2];
            }
        }
        return cells;
    }

    private static double[][] readNpy(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int start = 10 + bytes.getShort(8);
        Matcher header = Pattern.compile(
                        "\\{'descr': '<f8', 'fortran_order': False, 'shape': \\((\\d+), (\\d+)\\), } *\n")
                .matcher(new String(file, 10, start - 10, StandardCharsets.US_ASCII));
        assertThat(header.matches() && start % 64 == 0).as("NumPy's header").isTrue();
        double[][] cells = new double[Integer.parseInt(header.group(1))][Integer.parseInt(header.group(2))];
        bytes.position(start);
        Arrays.stream(cells).forEach(row -> Arrays.setAll(row, i -> bytes.getDouble()));
        assertThat(bytes.remaining()).isZero();
        return cells;
    }

    private static double[][] readRecords(Path file, Configuration conf) throws IOException {
        List<double[]> rows = new ArrayList<>();
        try (SequenceFile.Reader in = new SequenceFile.Reader(conf, SequenceFile.Reader.file(hadoop(file)))) {
            ArrayWritable value = (ArrayWritable) ReflectionUtils.newInstance(in.getValueClass(), conf);
            for (IntWritable key = new IntWritable(); in.next(key, value); ) {
                assertThat(key.get()).isEqualTo(rows.size());
                rows.add(Arrays.stream(value.get())
                        .mapToDouble(cell -> ((DoubleWritable) cell).get())
                        .toArray());
            }
        }
        return rows.toArray(double[][]::new);
    }
}
