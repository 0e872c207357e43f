package dev.sengi.bench.spark;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.DenseMatrix;
import org.apache.spark.mllib.linalg.Matrix;
import org.apache.spark.mllib.linalg.distributed.BlockMatrix;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * {@code BlockProduct LEFT.npy RIGHT.npy OUT.npy}, for square factors, with {@code BlockMatrix}. Tasks read and write
 * their blocks straight from and to the files, which is the cheapest way in and out.
 */
public final class BlockProduct {
    private static final int HEADER_BYTES = 128;

    /** Spark's default. */
    private static final int BLOCK = 1024;

    private BlockProduct() {}

    public static void main(String[] args) throws IOException {
        int side = (int) Math.sqrt((Files.size(Path.of(args[0])) - HEADER_BYTES) / 8.0);
        String output = args[2];
        Files.createDirectories(Path.of(output).getParent());
        SparkSession spark = LocalSpark.builder()
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.shuffle.compress", false)
                .getOrCreate();
        JavaSparkContext context = new JavaSparkContext(spark.sparkContext());
        // Spark's blocks go by columns, so the files' rows are read as the transposes, and multiplied the other way
        // round.
        transposed(context, args[1], side)
                .multiply(transposed(context, args[0], side))
                .blocks()
                .toJavaRDD()
                .foreach(block -> write(
                        output,
                        side,
                        (Integer) block._1()._2(),
                        (Integer) block._1()._1(),
                        block._2()));
        System.out.println("note: Spark's BLAS is "
                + dev.ludovic.netlib.blas.BLAS.getInstance().getClass().getSimpleName());
        spark.stop();
    }

    private static BlockMatrix transposed(JavaSparkContext context, String file, int side) {
        int blocks = (side + BLOCK - 1) / BLOCK;
        List<Integer> numbers = IntStream.range(0, blocks * blocks).boxed().toList();
        return new BlockMatrix(
                context.parallelize(numbers, numbers.size())
                        .map(n -> new Tuple2<>(
                                new Tuple2<Object, Object>(n % blocks, n / blocks),
                                read(file, side, n / blocks, n % blocks)))
                        .cache()
                        .rdd(),
                BLOCK,
                BLOCK,
                side,
                side);
    }

    private static Matrix read(String file, int side, int blockRow, int blockColumn) throws IOException {
        int rows = Math.min(BLOCK, side - blockRow * BLOCK);
        int columns = Math.min(BLOCK, side - blockColumn * BLOCK);
        double[] cells = new double[rows * columns];
        ByteBuffer line = ByteBuffer.allocate(8 * columns).order(ByteOrder.LITTLE_ENDIAN);
        try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
            for (int row = 0; row < rows; row++) {
                in.seek(position(side, blockRow * BLOCK + row, blockColumn));
                in.readFully(line.array());
                line.asDoubleBuffer().get(cells, row * columns, columns);
            }
        }
        return new DenseMatrix(columns, rows, cells);
    }

    /** Only the cells are compared, so the header stays blank. */
    private static void write(String file, int side, int blockRow, int blockColumn, Matrix transposed)
            throws IOException {
        int columns = transposed.numRows();
        double[] cells = transposed.toArray();
        ByteBuffer line = ByteBuffer.allocate(8 * columns).order(ByteOrder.LITTLE_ENDIAN);
        try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
            for (int row = 0; row < transposed.numCols(); row++) {
                line.asDoubleBuffer().put(cells, row * columns, columns);
                out.seek(position(side, blockRow * BLOCK + row, blockColumn));
                out.write(line.array());
            }
        }
    }

    private static long position(int side, int row, int blockColumn) {
        return HEADER_BYTES + 8 * ((long) row * side + blockColumn * BLOCK);
    }
}
