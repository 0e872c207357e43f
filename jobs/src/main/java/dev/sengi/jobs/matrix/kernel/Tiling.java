package dev.sengi.jobs.matrix.kernel;

import dev.sengi.jobs.matrix.store.Block;
import java.util.stream.LongStream;

/**
 * The largest piece of a dense product that a task holds at once: a tile of sums, and a panel of each factor that is
 * {@code depth} deep. Rows and columns are whole strips of the kernel.
 */
public record Tiling(int rows, int columns, int depth) {
    /**
     * The depth of one call of the kernel. A left strip of it stays in the first cache; 256 to 1024 measured within 4%
     * of each other.
     */
    static final int STEP = 512;

    /** 112 MB. Then loading panels is about 5% of the time, and fresh memory costs as much as a larger tile would save. */
    private static final long MAX_CELLS = 14_000_000;

    private static final long MIN_CELLS = 1 << 14;

    /** Thin products are bound by memory, so their tiles stay near this size, which fits a cache. */
    private static final long THIN_CELLS = 1 << 17;

    private static final int MAX_STREAMED_ROWS = 1020;

    public static Tiling of(Block block, int fullDepth, int stripColumns, long memoryBytes) {
        long cells = Math.max(MIN_CELLS, Math.min(MAX_CELLS, memoryBytes / Double.BYTES));
        long width = roundUp(block.columns(), stripColumns);
        long rowsBesideRight = (cells - fullDepth * width) / (fullDepth + width);
        boolean streams = block.rows() > MAX_STREAMED_ROWS || width <= stripColumns;
        if (streams && rowsBesideRight >= Math.min(MAX_STREAMED_ROWS, width + Kernel.ROWS)) {
            // The right factor is loaded once, and rows of the left one stream past it.
            long rows = Math.max(Math.min(MAX_STREAMED_ROWS, width), THIN_CELLS / (fullDepth + width));
            return new Tiling(even(block.rows(), Math.min(rows, rowsBesideRight), Kernel.ROWS), (int) width, fullDepth);
        }
        // Each tile reads its rows and columns again, which a square one does least often.
        int depth = (int) Math.min(Math.min(fullDepth, STEP), Math.sqrt((double) cells) / 2);
        long side = (long) Math.sqrt((double) depth * depth + cells) - depth;
        // One twice as wide reads little more, and writes longer runs, which the file system takes faster.
        int columns = even(
                block.columns(),
                Math.min(2 * side, (cells / 2 - (long) depth * Kernel.ROWS) / (depth + Kernel.ROWS)),
                stripColumns);
        int rows = even(block.rows(), (cells - (long) depth * columns) / (depth + columns), Kernel.ROWS);
        // Small tiles leave room for deeper panels, which take fewer reads.
        long room = Math.min(cells - (long) rows * columns, 4 * THIN_CELLS) / (rows + columns);
        return new Tiling(rows, columns, (int) Math.min(fullDepth, Math.max(depth, room / depth * depth)));
    }

    /** The tiles of a block, column by column, so that those which share a right panel follow each other. */
    public Iterable<Block> cut(Block block) {
        long down = (block.rows() + rows - 1L) / rows;
        long across = (block.columns() + columns - 1L) / columns;
        return () -> LongStream.range(0, down * across)
                .mapToObj(tile -> {
                    int row = block.row() + (int) (tile % down) * rows;
                    int column = block.column() + (int) (tile / down) * columns;
                    return new Block(
                            row,
                            column,
                            Math.min(rows, block.endRow() - row),
                            Math.min(columns, block.endColumn() - column));
                })
                .iterator();
    }

    /** The size, in whole strips and at most {@code limit}, that cuts a length into the fewest and most equal pieces. */
    private static int even(int length, long limit, int strip) {
        long largest = Math.max(strip, limit / strip * strip);
        long pieces = (length + largest - 1) / largest;
        return (int) roundUp((length + pieces - 1) / pieces, strip);
    }

    private static long roundUp(long size, int strip) {
        return (size + strip - 1) / strip * strip;
    }
}
