package dev.sengi.jobs.matrix.format;

/** The limit on a matrix's rows and columns. */
final class Dimensions {
    /** Leaves room in an int for rounding up to whole tiles. */
    static final int MAX = 2_000_000_000;

    private Dimensions() {}

    static int checked(Source source, long size, String what) throws BadMatrixException {
        if (size < 1 || size > MAX) {
            throw source.fault("the matrix has " + size + " " + what + ", but must have from 1 to " + MAX);
        }
        return (int) size;
    }
}
