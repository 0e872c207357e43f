package dev.sengi.jobs.matrix.store;

import java.io.IOException;

/**
 * A block of a dense matrix in memory, packed so that a kernel reads it straight through.
 *
 * <p>Its lines (rows of a left factor, columns of a right one) are grouped in strips. A strip holds the first cell of
 * each of its lines, then the second of each, and so on to the panel's depth. The unused lines of the last strip hold
 * leftovers, which reach only sums that nobody reads.
 */
public final class Panel implements Cells {
    private final int stripLines;
    private final boolean ofColumns;
    private final double[] cells;
    private int firstLine;
    private int firstStep;
    private int depth;

    private Panel(int stripLines, boolean ofColumns, int maxLines, int maxDepth) {
        this.stripLines = stripLines;
        this.ofColumns = ofColumns;
        // A spare step after each strip keeps strips of an even depth from sharing their places in the cache.
        cells = new double[maxLines * (maxDepth + 1)];
    }

    /** {@code maxRows} is a multiple of {@code stripRows}. */
    public static Panel ofRows(int stripRows, int maxRows, int maxDepth) {
        return new Panel(stripRows, false, maxRows, maxDepth);
    }

    /** {@code maxColumns} is a multiple of {@code stripColumns}. */
    public static Panel ofColumns(int stripColumns, int maxColumns, int maxDepth) {
        return new Panel(stripColumns, true, maxColumns, maxDepth);
    }

    public void load(MatrixReader reader, Block block) throws IOException {
        Block lines = ofColumns ? block.transposed() : block;
        firstLine = lines.row();
        firstStep = lines.column();
        depth = lines.columns();
        reader.read(block, this);
    }

    public double[] cells() {
        return cells;
    }

    /** Where the strip that starts with the given line holds the given step of depth. Both count from the panel's corner. */
    public int stripOffset(int line, int step) {
        return line * (depth + 1) + step * stripLines;
    }

    @Override
    public void put(int row, int column, boolean down, double[] values, int count) {
        int line = (ofColumns ? column : row) - firstLine;
        int step = (ofColumns ? row : column) - firstStep;
        int lane = line % stripLines;
        int strip = stripOffset(line - lane, step);
        if (down == ofColumns) {
            for (int i = 0, at = strip + lane; i < count; i++, at += stripLines) {
                cells[at] = values[i];
            }
        } else {
            for (int done = 0; done < count; strip += stripLines * (depth + 1), lane = 0) {
                int length = Math.min(stripLines - lane, count - done);
                System.arraycopy(values, done, cells, strip + lane, length);
                done += length;
            }
        }
    }
}
