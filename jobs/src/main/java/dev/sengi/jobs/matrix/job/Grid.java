package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Block;
import org.apache.hadoop.conf.Configuration;

/** How the result is shared among the maps: into {@code down} × {@code across} blocks of nearly equal size. */
record Grid(int rows, int columns, int down, int across) {
    private static final String KEY = "sengi.matmul.grid";

    /**
     * The grid of so many maps that reads least, or of the next smaller number that the result can be cut into. A map
     * of a sparse product takes whole rows.
     */
    static Grid of(Product product, int maps) {
        int rows = product.rows();
        int columns = product.columns();
        if (product.sparse()) {
            return new Grid(rows, columns, Math.min(maps, rows), 1);
        }
        Grid best = null;
        for (int count = (int) Math.min(maps, (long) rows * columns); best == null; count--) {
            for (int across = 1; across <= Math.min(count, columns); across++) {
                if (count % across == 0 && count / across <= rows) {
                    Grid grid = new Grid(rows, columns, count / across, across);
                    best = best == null || grid.linesRead() < best.linesRead() ? grid : best;
                }
            }
        }
        return best;
    }

    int maps() {
        return down * across;
    }

    Block block(int map) {
        int row = edge(rows, map / across, down);
        int column = edge(columns, map % across, across);
        return new Block(
                row,
                column,
                edge(rows, map / across + 1, down) - row,
                edge(columns, map % across + 1, across) - column);
    }

    void store(Configuration conf) {
        conf.set(KEY, rows + "," + columns + "," + down + "," + across);
    }

    static Grid load(Configuration conf) {
        int[] sizes = conf.getInts(KEY);
        return new Grid(sizes[0], sizes[1], sizes[2], sizes[3]);
    }

    private long linesRead() {
        return (long) rows * across + (long) columns * down;
    }

    private static int edge(int size, int piece, int pieces) {
        return (int) ((long) size * piece / pieces);
    }
}
