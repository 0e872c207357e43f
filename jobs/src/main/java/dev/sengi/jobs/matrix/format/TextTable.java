package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.Matrix;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV and plain text, with a row on each line. The shape is known only at the end, so it is parsed at once. */
final class TextTable {

    private static final Pattern INDEX_NAME =
            Pattern.compile("(?i)id|.*[ _]id|idx|index|row|no\\.?|nr\\.?|unnamed: 0|\\.\\.\\.1");
    private static final int FIRST_YEAR = 1000;

    private final Source source;
    private final char separator;
    private final TableFrame frame;
    private final Line first;

    /** Of the cells in a line, the first that is data. */
    private final int skip;

    private int rows;
    private boolean firstColumnWhole = true;
    private boolean firstColumnCounts = true;
    private boolean endsWithEmptyCell = true;
    private boolean wholeBelowFirstRow;
    private boolean wholeBesideFirstColumn;

    private TextTable(Source source, char separator, TableFrame frame) {
        this.separator = separator;
        this.source = source;
        this.frame = frame;
        first = frame.data().get(0);
        skip = frame.index() == TableFrame.Index.NONE ? 0 : 1;
    }

    static Operand open(Source source) throws IOException {
        try (BufferedReader text = source.text();
                LineScanner lines = new LineScanner(source, text, Separators.of(text), '#');
                DoubleFile cells = new DoubleFile(source.workspace())) {
            TextTable table = new TextTable(source, lines.separator(), TableFrame.read(source, lines));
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
            first.requireNumbers(source, 0, headerAdvice());
        }
        line.requireNumbers(source, skip, rows == 0 ? headerAdvice() : "");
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
        endsWithEmptyCell &= line.cells > line.width;
        firstColumnWhole &= line.firstWhole;
        firstColumnCounts &= line.firstWhole && line.values[0] == first.values[0] + rows;
        wholeBesideFirstColumn |= line.wholeNumbers > 0;
        wholeBelowFirstRow |= rows > 0 && (line.wholeNumbers > 0 || skip == 0 && line.firstWhole && !firstColumnCounts);
        rows = Dimensions.checked(source, rows + 1L, "rows");
    }

    private String headerAdvice() {
        return frame.header() == null ? ". If this line is a header, remove it or give every column a name" : "";
    }

    /** Names that are numbers, such as pandas gives by default, stand out by counting up and by having no decimals. */
    private List<Doubt> doubts() {
        List<Doubt> doubts = new ArrayList<>();
        Line header = frame.header();
        if (rows > 1 && header == null) {
            doubtFirstRow(doubts);
        }
        if (rows > 1 && skip == 0 && first.width > 1 && firstColumnWhole) {
            doubtFirstColumn(header, doubts);
        }
        // MATLAB ends each line with a tab.
        if (endsWithEmptyCell && header == null && separator != '\t') {
            doubts.add(
                    new Doubt(
                            false,
                            false,
                            source.name()
                                    + ": the last column is empty, and is left out. If it belongs to the matrix, write 0 or NaN there"));
        }
        return doubts;
    }

    private void doubtFirstRow(List<Doubt> doubts) {
        boolean besideLabel = skip == 1 && first.wholeNumbers == first.width - 1;
        boolean years = besideLabel && first.values[1] >= FIRST_YEAR && first.counts(1, first.values[1]);
        boolean likely = years || !wholeBelowFirstRow && (besideLabel || first.counts(skip, 0));
        if (likely || first.counts(skip, 0) || !wholeBelowFirstRow && first.counts(skip, 1)) {
            doubts.add(new Doubt(
                    true,
                    likely,
                    source.name() + ", line " + first.number + ": the first row could be a header"
                            + advice(likely, "header=False")));
        }
    }

    private void doubtFirstColumn(@Nullable Line header, List<Doubt> doubts) {
        boolean fromZero = firstColumnCounts && first.values[0] == 0;
        boolean fromOne = firstColumnCounts && first.values[0] == 1;
        boolean named = header != null
                && header.width == first.width
                && header.label != null
                && INDEX_NAME.matcher(header.label).matches();
        boolean unnamed = header != null && header.width == first.width - 1 && header.width > 1;
        boolean likely = named || unnamed || !wholeBesideFirstColumn && (fromZero || fromOne && header != null);
        if (likely || fromZero || fromOne && (header != null || !wholeBesideFirstColumn)) {
            doubts.add(new Doubt(
                    false,
                    likely,
                    source.name() + ": the first column could be an index" + advice(likely, "index=False")));
        }
    }

    private static String advice(boolean likely, String pandasOption) {
        String remove = "remove it (in pandas: " + pandasOption + ")";
        return likely
                ? ". If it is, " + remove + ". If it is data, write one of its numbers with decimals, as in 1.0"
                : ", but is read as data. If that is wrong, " + remove;
    }
}
