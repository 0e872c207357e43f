package dev.sengi.jobs.matrix.kernel;

import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.Panel;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.RowLayout;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import org.apache.hadoop.util.Progressable;

/** The sums of one tile of a dense product, row by row, and the panels that feed them. Reused from tile to tile. */
public final class Tile {
    /** The right strips that each left strip meets before the next. With AVX-512 they fill half of a 1 MB cache. */
    private static final int STRIPS_PER_PASS = 4;

    /** The left rows that meet those strips before the next: 1.5 MB, for the last cache. 3072 measured 15% slower. */
    private static final int PASS_ROWS = 384;

    /** Keeps rows whose length is a power of two from sharing their places in the cache. */
    private static final int ROW_PADDING = 8;

    private final Kernel kernel;
    private final Tiling tiling;
    private final Panel left;
    private final Panel right;
    private final int stride;
    private final double[] sums;
    private Block block = new Block(0, 0, 0, 0);
    private int heldColumn = -1;

    public Tile(Kernel kernel, Tiling tiling) {
        this.kernel = kernel;
        this.tiling = tiling;
        left = Panel.ofRows(Kernel.ROWS, tiling.rows(), tiling.depth());
        right = Panel.ofColumns(kernel.columns(), tiling.columns(), tiling.depth());
        stride = tiling.columns() + (tiling.columns() % (8 * ROW_PADDING) == 0 ? ROW_PADDING : 0);
        sums = new double[tiling.rows() * stride];
    }

    /** Sets the sums to the given block of the factors' product. */
    public void multiply(
            Block next, int fullDepth, MatrixReader leftFactor, MatrixReader rightFactor, Progressable progress)
            throws IOException {
        boolean first = block.rows() == 0;
        if (!first) {
            Arrays.fill(sums, 0);
        }
        block = next;
        for (int start = 0; start < fullDepth; ) {
            int depth = Math.min(tiling.depth(), fullDepth - start);
            left.load(leftFactor, new Block(block.row(), start, block.rows(), depth));
            if (depth < fullDepth || heldColumn != block.column()) {
                right.load(rightFactor, new Block(start, block.column(), depth, block.columns()));
                heldColumn = block.column();
            }
            if (first && start == 0) {
                Kernels.warmUp(kernel);
            }
            for (int step = 0; step < depth; step += Tiling.STEP) {
                addPanels(step, Math.min(Tiling.STEP, depth - step));
            }
            start += depth;
            progress.progress();
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("the task was stopped");
            }
        }
    }

    private void addPanels(int step, int depth) {
        int passColumns = STRIPS_PER_PASS * kernel.columns() * (Tiling.STEP / depth);
        int passes = (block.rows() + PASS_ROWS - 1) / PASS_ROWS;
        int passRows = (block.rows() + passes * Kernel.ROWS - 1) / (passes * Kernel.ROWS) * Kernel.ROWS;
        for (int top = 0; top < block.rows(); top += passRows) {
            int bottom = Math.min(block.rows(), top + passRows);
            for (int first = 0; first < block.columns(); first += passColumns) {
                int end = Math.min(block.columns(), first + passColumns);
                for (int row = top; row < bottom; row += Kernel.ROWS) {
                    addStrip(row, first, end, step, depth);
                }
            }
        }
    }

    private void addStrip(int row, int firstColumn, int endColumn, int step, int depth) {
        for (int column = firstColumn; column < endColumn; column += kernel.columns()) {
            kernel.multiply(
                    depth,
                    left.cells(),
                    left.stripOffset(row, step),
                    right.cells(),
                    right.stripOffset(column, step),
                    sums,
                    row * stride + column,
                    stride);
        }
    }

    public void scale(double factor) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] *= factor;
        }
    }

    public void add(MatrixReader addend) throws IOException {
        addend.read(block, (row, column, down, values, count) -> {
            int at = (row - block.row()) * stride + column - block.column();
            int gap = down ? stride : 1;
            for (int i = 0; i < count; i++) {
                sums[at + i * gap] += values[i];
            }
        });
    }

    public void write(RowLayout layout, PlacedBuffer out) throws IOException {
        for (int row = 0; row < block.rows(); row++) {
            layout.write(out, block.row() + row, block.column(), sums, row * stride, block.columns());
        }
    }
}
