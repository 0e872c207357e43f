package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.DenseMatrix;
import dev.sengi.jobs.matrix.store.EntrySorter;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.RowLayout;
import dev.sengi.jobs.matrix.store.SparseMatrix;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Matrix Market text: a banner, comments, a line of sizes, and then every cell by columns or the stored entries. */
final class MatrixMarket {
    static final String BANNER = "%MatrixMarket";

    private static final int MAX_BANNER_CHARS = 256;
    private static final Pattern KIND = Pattern.compile(
            "(?i)\\s*%?" + BANNER
                    + "[ \t]+matrix[ \t]+(array|coordinate)[ \t]+(real|double|integer|unsigned-integer|pattern|complex)[ \t]+(general|symmetric|skew-symmetric|hermitian)\\s");

    /** Takes a cell, counted from 0. */
    private interface Target {
        void add(int row, int column, double value) throws IOException;
    }

    private final Source source;
    private final boolean array;
    private final boolean pattern;
    private final boolean mirrored;
    private final boolean skew;
    private final int rows;
    private final int columns;
    private final long count;

    private MatrixMarket(Source source, Matcher kind, Line sizes) throws IOException {
        this.source = source;
        array = kind.group(1).equalsIgnoreCase("array");
        pattern = kind.group(2).equalsIgnoreCase("pattern");
        mirrored = !kind.group(3).equalsIgnoreCase("general");
        skew = kind.group(3).equalsIgnoreCase("skew-symmetric");
        if (kind.group(2).equalsIgnoreCase("complex") || array && pattern) {
            throw source.fault("line 1", "the cells must be real or integer, or a pattern of coordinates");
        }
        if (sizes.width != (array ? 2 : 3)
                || !sizes.firstWhole
                || sizes.wholeNumbers != sizes.width - 1
                || !array && sizes.values[2] < 0) {
            throw sizes.fault(source, "expected the numbers of rows and columns" + (array ? "" : ", and of entries"));
        }
        rows = Dimensions.checked(source, (long) sizes.values[0], "rows");
        columns = Dimensions.checked(source, (long) sizes.values[1], "columns");
        if (mirrored && rows != columns) {
            throw sizes.fault(source, "a symmetric matrix must be square, but this is " + rows + " x " + columns);
        }
        long cells = mirrored ? rows * (rows + (skew ? -1L : 1L)) / 2 : (long) rows * columns;
        count = array ? cells : (long) sizes.values[2];
    }

    static Operand open(Source source) throws IOException {
        try (BufferedReader text = source.text();
                LineScanner lines = scanner(source, text)) {
            char[] start = new char[MAX_BANNER_CHARS];
            text.mark(start.length);
            Matcher kind = KIND.matcher(new String(start, 0, IOUtils.read(text, start)));
            text.reset();
            if (!kind.lookingAt()) {
                throw source.fault("line 1", "expected a banner such as %%MatrixMarket matrix coordinate real general");
            }
            Line sizes = lines.next();
            if (sizes == null) {
                throw source.fault("the file is truncated: it ends before the line of sizes");
            }
            MatrixMarket file = new MatrixMarket(source, kind, sizes);
            return new Operand(file.rows, file.columns, file::load);
        }
    }

    static String arrayHeader(int rows, int columns) {
        return "%" + BANNER + " matrix array real general\n" + rows + " " + columns + "\n";
    }

    static String coordinateHeader(int rows, int columns, long count) {
        return "%" + BANNER + " matrix coordinate real general\n" + rows + " " + columns + " " + count + "\n";
    }

    private static LineScanner scanner(Source source, Reader text) {
        return new LineScanner(source, text, LineScanner.SPACES, '%');
    }

    private Matrix load() throws IOException {
        Workspace workspace = source.workspace();
        if (array && !mirrored) {
            try (DoubleFile cells = new DoubleFile(workspace)) {
                read((row, column, value) -> cells.add(value));
                return cells.matrix(columns, rows).transposed(workspace);
            }
        }
        EntrySorter sorter = new EntrySorter(workspace);
        read((row, column, value) -> {
            sorter.add(row, column, value);
            if (mirrored && row != column) {
                sorter.add(column, row, skew ? -value : value);
            }
        });
        SparseMatrix stored = sorter.finish(rows, columns);
        if (!array) {
            return stored;
        }
        Path file = workspace.newFile(rows, columns);
        try (MatrixReader reader = stored.open(workspace.conf())) {
            RowLayout.bare(columns, 0).write(file, rows, reader.entries(stored.whole()));
        }
        return DenseMatrix.bare(rows, columns, file);
    }

    private void read(Target target) throws IOException {
        try (LineScanner lines = scanner(source, source.text())) {
            Line sizes = Objects.requireNonNull(lines.next());
            long lastLine = sizes.number;
            int width = array ? 1 : pattern ? 2 : 3;
            int row = firstRow(0);
            int column = 0;
            // Some writers store the upper half. Both halves together would count each entry twice.
            int side = 0;
            for (long done = 0; done < count; done++) {
                Line line = lines.next();
                if (line == null) {
                    throw source.fault(
                            "line " + lastLine,
                            "the file is truncated: it ends after " + done + " of its " + count + " entries");
                }
                lastLine = line.number;
                line.requireNumbers(source, 0, "");
                if (line.width != width) {
                    throw line.fault(source, "the line has " + line.width + " numbers, but an entry has " + width);
                }
                if (!array) {
                    row = index(line, 0, rows, "row");
                    column = index(line, 1, columns, "column");
                    side = checkedSide(line, side, Integer.signum(row - column));
                }
                target.add(row, column, pattern ? 1 : line.values[width - 1]);
                if (array && ++row == rows) {
                    row = firstRow(++column);
                }
            }
            Line extra = lines.next();
            if (extra != null) {
                throw extra.fault(source, "more follows the " + count + " entries that the line of sizes gives");
            }
            lines.checkDecimalMarks();
        }
    }

    private int firstRow(int column) {
        return !mirrored ? 0 : skew ? column + 1 : column;
    }

    private int checkedSide(Line line, int sideSoFar, int side) throws IOException {
        if (mirrored && side != 0 && side == -sideSoFar) {
            throw line.fault(
                    source,
                    "entries lie on both sides of the diagonal. Store one half, or write \"general\" in the banner");
        }
        if (skew && side == 0 && (pattern || line.values[2] != 0)) {
            throw line.fault(source, "the diagonal of a skew-symmetric matrix must be zero");
        }
        return side == 0 ? sideSoFar : side;
    }

    private int index(Line line, int cell, int size, String what) throws IOException {
        double index = line.values[cell];
        if (!(index >= 1 && index <= size && index == Math.rint(index))) {
            String shown = index == (long) index ? Long.toString((long) index) : Double.toString(index);
            throw line.fault(source, "the " + what + " index is " + shown + ", but must be from 1 to " + size);
        }
        return (int) index - 1;
    }
}
