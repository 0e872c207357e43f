package dev.sengi.jobs.matrix.format;

/** Another way to read a text table, which would give it another shape. */
public record Doubt(Kind kind, String message) {
    /** What the other reading would be. */
    public enum Kind {
        /** The first row is a header. */
        HEADER,
        /** The first column is an index. */
        INDEX,
        /** The two columns are one, with decimal commas, and the file itself shows signs of that. */
        DECIMAL_COMMAS,
        /** The same could be said of any two columns of whole numbers, so it counts only beside a file that has such commas. */
        PAIRS,
        /** A separator ends each line, where there could be a column of missing values. No number is at stake. */
        EMPTY_COLUMN
    }
}
