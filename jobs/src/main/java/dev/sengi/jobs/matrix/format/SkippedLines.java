package dev.sengi.jobs.matrix.format;

import java.util.HashMap;
import java.util.Map;

/**
 * The lines without data between two that have some, or at either end of a file. Whether one of them is really a row,
 * whose loss would shift the others up, is known only once the table's width is.
 */
final class SkippedLines {
    static final String EMPTY_ROW = "the row's cells are empty. Write 0 or NaN there, or remove the line";

    /** By its number of cells, the first comment that starts like an error value, or like a row's name before numbers. */
    private final Map<Integer, Line> likeErrors = new HashMap<>();

    private final Map<Integer, Line> likeNamedRows = new HashMap<>();

    private long emptyRow;
    private long blankLine;

    void addBlankLine(long lineNumber) {
        blankLine = blankLine == 0 ? lineNumber : blankLine;
    }

    /** The first one's number, or 0. */
    long blankLine() {
        return blankLine;
    }

    void addEmptyRow(long lineNumber) {
        emptyRow = emptyRow == 0 ? lineNumber : emptyRow;
    }

    /** Returns whether the line is kept. */
    boolean addComment(Line line) {
        String label = String.valueOf(line.label);
        if (CellText.couldBeErrorValue(label) && !line.hasName) {
            return likeErrors.putIfAbsent(line.cells, line) == null;
        }
        boolean named = label.length() > 1 && line.numbers > 0 && line.numbers == line.width - 1;
        return named && likeNamedRows.putIfAbsent(line.width, line) == null;
    }

    /** For lines inside the table. Spreadsheets also save rows of empty cells around it. */
    void refuseEmptyRow(Source source) throws BadMatrixException {
        if (emptyRow > 0) {
            throw source.fault("line " + emptyRow, EMPTY_ROW);
        }
    }

    /** Throws if a line that starts with # would fit into the table, of which {@code row} is one. */
    void refuseRowLike(Line row, Source source) throws BadMatrixException {
        Line error = likeErrors.getOrDefault(row.cells, likeErrors.get(row.width));
        if (error != null) {
            error.requireNumbers(source, 0, ". If the line is a comment, put a space after its first #");
        }
        Line named = row.label == null ? null : likeNamedRows.get(row.width);
        if (named != null) {
            throw named.fault(
                    source, "this could be a comment, or a row whose name starts with #. Remove the line, or the #");
        }
    }
}
