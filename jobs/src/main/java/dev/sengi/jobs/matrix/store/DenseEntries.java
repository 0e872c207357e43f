package dev.sengi.jobs.matrix.store;

import java.io.IOException;

/** Every cell of a dense block, zeros too, a few rows at a time. */
final class DenseEntries implements Entries {
    private static final int CHUNK_CELLS = 1 << 16;

    private final MatrixReader reader;
    private final Block block;
    private final int chunkRows;
    private final int chunkColumns;
    private final Panel chunk;
    private int row;
    private int column;
    private int index;
    private int loaded;
    private int firstRow;
    private int firstColumn;

    DenseEntries(MatrixReader reader, Block block) {
        this.reader = reader;
        this.block = block;
        chunkColumns = Math.min(block.columns(), CHUNK_CELLS);
        chunkRows = Math.min(block.rows(), CHUNK_CELLS / chunkColumns);
        chunk = Panel.ofRows(1, chunkRows, chunkColumns);
        row = block.row();
        column = block.column() - 1;
    }

    @Override
    public boolean next() throws IOException {
        if (++column == block.endColumn()) {
            column = block.column();
            row++;
        }
        if (row >= block.endRow()) {
            return false;
        }
        if (++index >= loaded) {
            int rows = Math.min(chunkRows, block.endRow() - row);
            int columns = Math.min(chunkColumns, block.endColumn() - column);
            chunk.load(reader, new Block(row, column, rows, columns));
            loaded = rows * columns;
            index = 0;
            firstRow = row;
            firstColumn = column;
        }
        return true;
    }

    @Override
    public long key() {
        return Entries.key(row, column);
    }

    @Override
    public double value() {
        return chunk.cells()[chunk.stripOffset(row - firstRow, column - firstColumn)];
    }
}
