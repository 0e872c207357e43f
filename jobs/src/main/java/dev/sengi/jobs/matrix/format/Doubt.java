package dev.sengi.jobs.matrix.format;

/**
 * Another way to read a text table, which would give it another shape.
 *
 * @param faint whether nothing in the file speaks for that way, and people type such tables as data every day
 */
public record Doubt(Kind kind, boolean faint, String message) {
    /** What the other reading would be. */
    public enum Kind {
        /** A row is a header or a total, or a line that is skipped is a row. */
        HEADER,
        /** The first column is an index. */
        INDEX,
        /** The two columns are one, with decimal commas. */
        DECIMAL_COMMAS,
        /** A separator starts or ends each line, where there could be a column of missing values. No number is at stake. */
        EMPTY_COLUMN
    }
}
