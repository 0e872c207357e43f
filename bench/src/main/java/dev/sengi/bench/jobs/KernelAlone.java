package dev.sengi.bench.jobs;

import dev.sengi.jobs.matrix.format.Destination;
import dev.sengi.jobs.matrix.format.Operand;
import dev.sengi.jobs.matrix.format.OutputKind;
import dev.sengi.jobs.matrix.format.Result;
import dev.sengi.jobs.matrix.kernel.Kernel;
import dev.sengi.jobs.matrix.kernel.Kernels;
import dev.sengi.jobs.matrix.kernel.Tile;
import dev.sengi.jobs.matrix.kernel.Tiling;
import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.Cells;
import dev.sengi.jobs.matrix.store.Entries;
import dev.sengi.jobs.matrix.store.InOrder;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.RowLayout;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * {@code KernelAlone LEFT RIGHT OUT.npy}: times the warm dense product on every core, from memory to memory and with
 * its packing, as a BLAS is timed. Reading the files and writing the tiles are left out.
 */
public final class KernelAlone {
    private static final int ROUNDS = 2;

    private KernelAlone() {}

    /** A matrix in arrays, one for each row. */
    private record InMemory(double[][] rows) implements MatrixReader {
        static InMemory load(String file, Workspace workspace) throws Exception {
            Matrix matrix = Operand.open(new Path(file), workspace).loader().call();
            double[][] rows = new double[matrix.rows()][matrix.columns()];
            try (MatrixReader reader = matrix.open(workspace.conf());
                    Entries cells = reader.entries(matrix.whole())) {
                while (cells.next()) {
                    rows[Entries.row(cells.key())][Entries.column(cells.key())] = cells.value();
                }
            }
            return new InMemory(rows);
        }

        @Override
        public void read(Block block, Cells cells) {
            double[] piece = new double[block.columns()];
            for (int row = block.row(); row < block.endRow(); row++) {
                System.arraycopy(rows[row], block.column(), piece, 0, piece.length);
                cells.put(row, block.column(), false, piece, piece.length);
            }
        }

        @Override
        public Entries entries(Block block) {
            throw new UnsupportedOperationException("a dense product reads blocks");
        }

        @Override
        public void close() {}
    }

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        try (Workspace workspace = new Workspace(conf);
                InOrder<long[]> threads = new InOrder<>(workspace.threads())) {
            InMemory left = InMemory.load(args[0], workspace);
            InMemory right = InMemory.load(args[1], workspace);
            int rows = left.rows().length;
            int columns = right.rows()[0].length;

            Result result = new Result(OutputKind.NPY, rows, columns, "", workspace);
            java.nio.file.Path file = result.startDense();
            int share = (rows + workspace.threads() - 1) / workspace.threads();
            for (int row = 0; row < rows; row += share) {
                Block block = new Block(row, 0, Math.min(share, rows - row), columns);
                threads.start(() -> nanosOfEachRound(block, left, right, result.layout(), file));
            }
            long[] slowest = new long[ROUNDS];
            while (threads.pending() > 0) {
                long[] nanos = threads.next();
                Arrays.setAll(slowest, round -> Math.max(slowest[round], nanos[round]));
            }
            Destination destination = new Destination(new Path(args[2]), conf);
            destination.prepare();
            destination.publish(file);
            System.out.println("seconds: " + Arrays.stream(slowest).min().orElseThrow() / 1e9);
            System.out.println("note: the better of " + ROUNDS + " products in memory");
        }
    }

    private static long[] nanosOfEachRound(
            Block block, InMemory left, InMemory right, RowLayout layout, java.nio.file.Path file) throws IOException {
        int depth = right.rows().length;
        Kernel kernel = Kernels.forWork((double) left.rows().length * depth * block.columns());
        long[] nanos = new long[ROUNDS];
        Tiling tiling = Tiling.of(block, depth, kernel.columns(), Long.MAX_VALUE);
        Tile tile = new Tile(kernel, tiling);
        try (PlacedBuffer out = layout.buffer(PlacedBuffer.Sink.into(file))) {
            for (int round = 0; round < ROUNDS; round++) {
                for (Block piece : tiling.cut(block)) {
                    long start = System.nanoTime();
                    tile.multiply(piece, depth, left, right, () -> {});
                    nanos[round] += System.nanoTime() - start;

                    tile.write(layout, out);
                }
            }
        }
        return nanos;
    }
}
