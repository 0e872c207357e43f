package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.Matrix;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** CSV and plain text, with a row on each line. The shape is known only at the end, so it is parsed at once. */
final class TextTable {
    private static final String HEADER_ADVICE = ". If this line is a header, remove it or give every column a name";
    private static final Pattern INDEX_NAME =
            Pattern.compile("(?i)|id|idx|index|i|row|no\\.?|nr\\.?|unnamed: 0|\\.\\.\\.1");
    private static final int FIRST_YEAR = 1000;

    private final Source source;
    private final TableFrame frame;
    private final Line first;

    /** Of the cells in a line, the first that is data. */
    private final int skip;

    private int rows;
    private boolean firstColumnCounts = true;
    private boolean wholeBelowFirstRow;
    private boolean wholeBesideFirstColumn;

    private TextTable(Source source, TableFrame frame) {
        this.source = source;
        this.frame = frame;
        first = frame.data().get(0);
        skip = frame.index() == TableFrame.Index.NONE ? 0 : 1;
    }

    static Operand open(Source source) throws IOException {
        try (BufferedReader text = source.text();
                LineScanner lines = new LineScanner(source, text, Separators.of(text), '#');
                DoubleFile cells = new DoubleFile(source.workspace())) {
            TextTable table = new TextTable(source, TableFrame.read(source, lines));
            for (Line line : table.frame.data()) {
                table.add(line, cells);
            }
            for (Line line = lines.next(); line != null; line = lines.next()) {
                table.add(line, cells);
            }
            lines.checkDecimalMarks();
            Matrix matrix = cells.matrix(table.rows, table.first.width - table.skip);
            return new Operand(matrix.rows(), matrix.columns(), false, null, table.doubts(), () -> matrix);
        }
    }

    private void add(Line line, DoubleFile cells) throws IOException {
        if (frame.index() == TableFrame.Index.LABELS
                && (line.label == null || line.label.isEmpty() != "".equals(first.label))) {
            // So the first column is no index, and holds something else than numbers.
            first.requireNumbers(source, 0, HEADER_ADVICE);
        }
        line.requireNumbers(source, skip, rows == 0 ? HEADER_ADVICE : "");
        if (line.width != first.width) {
            throw line.fault(
                    source,
                    "the row has " + line.width + " cells, but the one on line " + first.number + " has "
                            + first.width);
        }
        Line header = frame.header();
        if (rows == 0 && header != null && header.width > line.width && line.cells > line.width) {
            throw line.fault(source, "the last cell is empty, but the header names its column. Write 0 or NaN there");
        }
        for (int i = skip; i < line.width; i++) {
            cells.add(line.values[i]);
        }
        firstColumnCounts &= line.firstWhole && line.values[0] == first.values[0] + rows;
        wholeBesideFirstColumn |= line.wholeNumbers > 0;
        wholeBelowFirstRow |= rows > 0 && (line.wholeNumbers > 0 || skip == 0 && line.firstWhole && !firstColumnCounts);
        rows = Dimensions.checked(source, rows + 1L, "rows");
    }

    /** Names that are numbers, such as pandas gives by default, stand out by counting up and by having no decimals. */
    private List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        Line header = frame.header();
        if (rows > 1 && header == null) {
            boolean labelled = skip == 1 && first.wholeNumbers == first.width - 1;
            boolean years = labelled && first.values[1] >= FIRST_YEAR && first.counts(1, first.values[1]);
            if (first.counts(skip, 0) || years || labelled && !wholeBelowFirstRow) {
                doubts.add(
                        new Doubt(
                                true,
                                years || !wholeBelowFirstRow,
                                source.name() + ", line " + first.number
                                        + ": the first row could be a header. If it is, remove it (in pandas: header=False). If it is data, write a number of it with decimals, as in 1.0"));
            }
        }
        double start = first.values[0];
        if (rows > 1
                && skip == 0
                && first.width > 1
                && firstColumnCounts
                && (start == 0 || start == 1 && header != null)) {
            boolean namedAsIndex = header != null
                    && (header.width == first.width - 1 && header.width > 1
                            || header.label != null
                                    && INDEX_NAME.matcher(header.label).matches());
            doubts.add(
                    new Doubt(
                            false,
                            namedAsIndex || !wholeBesideFirstColumn,
                            source.name()
                                    + ": the first column could be an index. If it is, remove it (in pandas: index=False). If it is data, write a number of it with decimals, as in 1.0"));
        }
        return doubts;
    }
}
