package dev.sengi.jobs.matrix;

import dev.sengi.engine.observe.Observers;
import dev.sengi.jobs.matrix.format.Doubt;
import dev.sengi.jobs.matrix.format.Operand;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Checks that the operands fit each other, which also settles most doubts about headers and index columns. */
final class Shapes {
    /** A whole row or column that counts up from 0 by chance is rare from this length on. */
    private static final int NOTABLE_LENGTH = 3;

    private Shapes() {}

    static void checkFactors(Path leftPath, Operand left, Path rightPath, Operand right) throws IOException {
        if (left.columns() != right.rows()) {
            throw new IOException("the shapes do not fit: " + shape(leftPath, left) + " and " + shape(rightPath, right)
                    + ", but the first needs as many columns as the second has rows" + advice(left) + advice(right)
                    + (right.valueClass() != null && left.columns() == right.columns()
                            ? "\nThey would fit the other way: see whether --columns is right for " + rightPath
                            : ""));
        }
        Doubt leftColumn = likely(left, false);
        Doubt rightRow = likely(right, true);
        if (leftColumn != null && rightRow != null) {
            throw new IOException(leftColumn.message() + "\n" + rightRow.message());
        }
        checkUnconfirmed(left, true, left.columns());
        checkUnconfirmed(right, false, right.rows());
    }

    static void checkAddend(Path path, Operand addend, int rows, int columns) throws IOException {
        if (addend.rows() != rows || addend.columns() != columns) {
            throw new IOException("the shapes do not fit: " + shape(path, addend)
                    + ", but the product to which it is added is " + rows + " x " + columns + advice(addend));
        }
    }

    /** For the side of an operand that no other shape has to match. */
    private static void checkUnconfirmed(Operand operand, boolean aboutRows, int length) throws IOException {
        Doubt likely = likely(operand, aboutRows);
        if (likely != null) {
            throw new IOException(likely.message());
        }
        for (Doubt doubt : operand.doubts()) {
            if (doubt.aboutRows() == aboutRows && length >= NOTABLE_LENGTH) {
                Observers.notice(doubt.message());
            }
        }
    }

    private static @Nullable Doubt likely(Operand operand, boolean aboutRows) {
        for (Doubt doubt : operand.doubts()) {
            if (doubt.aboutRows() == aboutRows && doubt.likely()) {
                return doubt;
            }
        }
        return null;
    }

    private static String shape(Path path, Operand operand) {
        return path + " is " + operand.rows() + " x " + operand.columns();
    }

    private static String advice(Operand operand) {
        StringBuilder advice = new StringBuilder();
        for (Doubt doubt : operand.doubts()) {
            advice.append('\n').append(doubt.message());
        }
        return advice.toString();
    }
}
