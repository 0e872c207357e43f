package dev.sengi.jobs.matrix.store;

/** A rectangle of cells: its top left corner, counted from 0, and its size. */
public record Block(int row, int column, int rows, int columns) {
    public int endRow() {
        return row + rows;
    }

    public int endColumn() {
        return column + columns;
    }

    Block transposed() {
        return new Block(column, row, columns, rows);
    }
}
