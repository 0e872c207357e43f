package dev.sengi.jobs.matrix.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import dev.sengi.jobs.matrix.format.Operand;
import dev.sengi.jobs.matrix.format.OutputKind;
import dev.sengi.jobs.matrix.format.Result;
import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TileTest extends MatrixFiles {
    @ParameterizedTest
    @ValueSource(strings = {"PlainKernel", "NarrowVectorKernel", "WideVectorKernel"})
    void everyKernelGivesTheBitsOfTheTripleLoop(String name) throws Exception {
        assertThat(Kernels.missesVectors(Double.MAX_VALUE))
                .as("the Vector API loads at run time")
                .isFalse();
        Kernel kernel = Kernels.named(name);
        for (int round = 0; round < 12; round++) {
            int depth = 1 + random.nextInt(round % 3 == 0 ? 1200 : 20);
            double[][] left = Fixtures.random(random, 1 + random.nextInt(100), depth, 0.9);
            double[][] right = Fixtures.random(random, depth, 1 + random.nextInt(150), 0.9);
            left[0][0] = Double.POSITIVE_INFINITY;

            double[][] product = multiply(
                    kernel,
                    Fixtures.npy(left, random.nextBoolean()),
                    Fixtures.npy(right, random.nextBoolean()),
                    round % 2 == 0 ? 1 : Long.MAX_VALUE);

            assertThat(product).isEqualTo(Fixtures.product(1, left, right, null));
        }
    }

    @Test
    void tilesFitTheMemoryAtEveryShape() {
        for (int round = 0; round < 100_000; round++) {
            Block block = new Block(0, 0, anySize(), anySize());
            int depth = anySize();
            long bytes = (1 << 17) + anySize();
            int strip = 2 << random.nextInt(5);

            Tiling tiling = Tiling.of(block, depth, strip, bytes);

            long cells = (long) tiling.rows() * tiling.columns()
                    + (long) tiling.depth() * (tiling.rows() + tiling.columns());
            boolean wholeStrips = tiling.rows() % Kernel.ROWS == 0 && tiling.columns() % strip == 0;
            assertThat(wholeStrips && tiling.rows() > 0 && tiling.depth() > 0 && cells * Double.BYTES <= bytes)
                    .as("%s for %s, depth %s, in %s bytes", tiling, block, depth, bytes)
                    .isTrue();
        }
    }

    private int anySize() {
        return (int) Math.pow(2e9, random.nextDouble());
    }

    private double[][] multiply(Kernel kernel, byte[] leftFile, byte[] rightFile, long memoryBytes) throws Exception {
        try (Workspace workspace = new Workspace(conf)) {
            Matrix left = Operand.open(Fixtures.hadoop(write("left.npy", leftFile)), workspace)
                    .loader()
                    .call();
            Matrix right = Operand.open(Fixtures.hadoop(write("right.npy", rightFile)), workspace)
                    .loader()
                    .call();
            Block whole = new Block(0, 0, left.rows(), right.columns());
            Result result = new Result(OutputKind.NPY, whole.rows(), whole.columns(), "", workspace);
            Path file = result.startDense();
            Tiling tiling = Tiling.of(whole, left.columns(), kernel.columns(), memoryBytes);
            Tile tile = new Tile(kernel, tiling);
            try (MatrixReader a = left.open(conf);
                    MatrixReader b = right.open(conf);
                    PlacedBuffer out = result.layout().buffer(PlacedBuffer.Sink.into(file))) {
                for (Block piece : tiling.cut(whole)) {
                    tile.multiply(piece, left.columns(), a, b, () -> {});
                    tile.write(result.layout(), out);
                }
            }
            return Fixtures.read(write("product.npy", Files.readAllBytes(file)), conf);
        }
    }
}
