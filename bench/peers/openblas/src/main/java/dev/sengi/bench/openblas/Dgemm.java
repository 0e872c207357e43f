package dev.sengi.bench.openblas;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas_nolapack;

/** {@code Dgemm LEFT.npy RIGHT.npy OUT.npy}: times the bare call, warm, on every core and in native memory. */
public final class Dgemm {
    private static final int HEADER_BYTES = 128;
    private static final int ROUNDS = 2;
    private static final Pattern SHAPE = Pattern.compile("\\((\\d+), (\\d+)\\)");

    private record Matrix(int rows, int columns, ByteBuffer bytes) {
        Matrix(int rows, int columns) {
            this(
                    rows,
                    columns,
                    ByteBuffer.allocateDirect(Math.toIntExact(8L * rows * columns + 128))
                            .alignedSlice(64)
                            .limit(8 * rows * columns));
        }

        DoublePointer cells() {
            return new DoublePointer(
                    bytes.duplicate().rewind().order(ByteOrder.nativeOrder()).asDoubleBuffer());
        }
    }

    private Dgemm() {}

    public static void main(String[] args) throws IOException {
        Loader.load(openblas_nolapack.class);
        Matrix left = read(Path.of(args[0]));
        Matrix right = read(Path.of(args[1]));
        Matrix product = new Matrix(left.rows, right.columns);
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            cblas_dgemm(
                    CblasRowMajor,
                    CblasNoTrans,
                    CblasNoTrans,
                    left.rows,
                    right.columns,
                    left.columns,
                    1,
                    left.cells(),
                    left.columns,
                    right.cells(),
                    right.columns,
                    0,
                    product.cells(),
                    product.columns);
            best = Math.min(best, System.nanoTime() - start);
        }
        Path output = Path.of(args[2]);
        Files.createDirectories(output.getParent());
        try (FileChannel out = FileChannel.open(output, CREATE_NEW, WRITE)) {
            // Only the cells are compared, so the header stays blank.
            for (out.position(HEADER_BYTES); product.bytes.hasRemaining(); ) {
                out.write(product.bytes);
            }
        }
        System.out.println("seconds: " + best / 1e9);
        System.out.printf(
                "note: the better of %d bare calls of dgemm, without reading or writing: %.0f GFLOPS%n",
                ROUNDS, 2.0 * left.rows * left.columns * right.columns / best);
    }

    private static Matrix read(Path file) throws IOException {
        try (FileChannel in = FileChannel.open(file)) {
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            in.read(header);
            MatchResult shape = SHAPE.matcher(StandardCharsets.ISO_8859_1.decode(header.flip()))
                    .results()
                    .findFirst()
                    .orElseThrow();
            Matrix matrix = new Matrix(Integer.parseInt(shape.group(1)), Integer.parseInt(shape.group(2)));
            while (matrix.bytes.hasRemaining()) {
                if (in.read(matrix.bytes) < 0) {
                    throw new EOFException(file.toString());
                }
            }
            return matrix;
        }
    }
}
