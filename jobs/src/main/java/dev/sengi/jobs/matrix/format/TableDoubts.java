package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.format.Doubt.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches a table's rows for signs that it was meant otherwise than it is read. Names that are numbers, such as pandas
 * gives by default, stand out by counting up and by having no decimals.
 */
final class TableDoubts {
    private static final Pattern INDEX_NAME =
            Pattern.compile("(?i)id|.*[ _]id|idx|index|row|no\\.?|nr\\.?|unnamed: 0|\\.\\.\\.1");
    private static final Pattern TOTAL_NAME = Pattern.compile("(?i)(grand )?totals?:?|sum(me)?:?|gesamt(ergebnis)?");
    private static final int FIRST_YEAR = 1000;

    /** Fewer whole numbers than this often rise by chance. */
    private static final int NOTABLE_LENGTH = 3;

    /** Among whole numbers, people type shorter rows and columns of 1, 2, 3 as data. */
    private static final int NOTABLE_COUNT = 10;

    private static final String IF_DATA = ". If it is data, write its first number with decimals, as in 1.0";

    private final String name;
    private final char separator;
    private final @Nullable Line header;
    private final Line first;
    private final int skip;

    private long rows;
    private double lastIndex = Double.NEGATIVE_INFINITY;
    private boolean firstColumnWhole = true;
    private boolean firstColumnRises = true;
    private boolean firstColumnCounts = true;
    private boolean secondColumnRepeatsFirst = true;
    private boolean endsWithEmptyCell = true;
    private boolean wholeBelowFirstRow;
    private boolean wholeBesideFirstColumn;
    private boolean allPairs = true;
    private boolean oddPair;
    private long blankLine;
    private long lastLine;
    private @Nullable String lastLabel;

    /** @param skip of the cells in a line, the first that is data */
    TableDoubts(Source source, char separator, TableFrame frame, int skip) {
        name = source.name();
        this.separator = separator;
        header = frame.header();
        first = frame.data().get(0);
        this.skip = skip;
    }

    void add(Line line) {
        double index = line.values[0];
        firstColumnWhole &= line.firstWhole;
        firstColumnRises &= index > lastIndex;
        firstColumnCounts &= line.firstWhole && index == first.values[0] + rows;
        secondColumnRepeatsFirst &= line.width > 1 && line.values[1] == index;
        lastIndex = index;
        endsWithEmptyCell &= line.cells > line.width;
        wholeBesideFirstColumn |= line.wholeNumbers > 0;
        wholeBelowFirstRow |= rows > 0 && (line.wholeNumbers > 0 || skip == 0 && line.firstWhole && !firstColumnCounts);
        allPairs &= line.couldBeOneNumber();
        oddPair |= line.oddAsTwoNumbers;
        if (blankLine == 0 && line.above != null && (rows > 0 || header != null)) {
            blankLine = line.above.blankLine();
        }
        lastLine = line.number;
        lastLabel = line.label;
        rows++;
    }

    List<Doubt> list() {
        List<Doubt> doubts = new ArrayList<>();
        addAboutRows(doubts);
        addAboutColumns(doubts);
        return doubts;
    }

    private void addAboutRows(List<Doubt> doubts) {
        boolean strongHeader = firstRowCouldBeHeader();
        if (rows > 1 && header == null && (strongHeader || firstRowCountsFromOne())) {
            doubts.add(new Doubt(
                    Kind.HEADER,
                    !strongHeader,
                    name + ", line " + first.number + ": the first row could be a header. If it is, remove it"
                            + " (in pandas: header=False)" + IF_DATA));
        }
        if (header != null && titleCouldBeRow(header)) {
            doubts.add(new Doubt(
                    Kind.HEADER,
                    false,
                    name + ", line " + header.number + ": this could be a title, or a row whose cells are empty."
                            + " Remove the line, or write 0 or NaN there"));
        }
        if (rows > 1 && lastLabel != null && TOTAL_NAME.matcher(lastLabel).matches()) {
            doubts.add(new Doubt(
                    Kind.HEADER,
                    false,
                    name + ", line " + lastLine + ": the last row could be the sums of the others. If it is, remove it."
                            + " If it is data, give it another name"));
        }
        if (blankLine > 0 && first.cells == 1) {
            doubts.add(new Doubt(
                    Kind.HEADER,
                    true,
                    name + ", line " + blankLine + ": the blank line is left out. If it is an empty cell, write 0 or"
                            + " NaN there"));
        }
    }

    private void addAboutColumns(List<Doubt> doubts) {
        boolean strongIndex = firstColumnCouldBeIndex();
        boolean fromOne = header == null && rows > 1 && firstColumnCounts && first.values[0] == 1;
        if (skip == 0 && first.width > 1 && firstColumnWhole && (strongIndex || fromOne)) {
            doubts.add(new Doubt(
                    Kind.INDEX,
                    !strongIndex,
                    name + ": the first column could be an index. If it is, remove it (in pandas: index=False)"
                            + IF_DATA));
        }
        if (skip == 1 && first.width > 2 && header != null && header.width == first.width && namesSecondIndex(header)) {
            doubts.add(new Doubt(
                    Kind.INDEX,
                    false,
                    name + ", line " + header.number + ": the second column could be an index too. If it is, remove"
                            + " it. If it is data, give it another name"));
        }
        if (separator == ',' && allPairs && (header == null || header.width == 1)) {
            doubts.add(new Doubt(
                    Kind.DECIMAL_COMMAS,
                    !oddPair && (header == null || header.cells > 1),
                    name + ": this could be one column with decimal commas. If it is, save it with decimal points."
                            + " If it is two columns, write its first number with decimals, as in 1.0"));
        }
        if (header == null && (endsWithEmptyCell || "".equals(first.label))) {
            doubts.add(new Doubt(
                    Kind.EMPTY_COLUMN,
                    true,
                    name + ": the " + (endsWithEmptyCell ? "last" : "first") + " column is empty, and is left out."
                            + " If it belongs to the matrix, write 0 or NaN there"));
        }
        if (header != null && namesColumnBetweenSpaces(header)) {
            doubts.add(new Doubt(
                    Kind.EMPTY_COLUMN,
                    true,
                    name + ", line " + header.number + ": there are more names than columns. If a column is empty,"
                            + " write 0 or NaN there"));
        }
    }

    /** Whether the first row would be as wide as the header if each space ended a cell. */
    private boolean namesColumnBetweenSpaces(Line names) {
        boolean paddedAlike = names.fields - names.cells == first.fields - first.cells;
        return separator == LineScanner.SPACES
                && names.fields == first.fields
                && names.width >= first.width
                && first.fields > first.cells
                && (names.width > first.width - skip || !paddedAlike);
    }

    private boolean titleCouldBeRow(Line title) {
        return first.startsWithName()
                && title.width == 1
                && title.fields == first.fields
                && title.number == first.number - 1;
    }

    private boolean firstRowCountsFromOne() {
        return first.width - skip > 1 && first.counts(skip, 1);
    }

    private boolean firstRowCouldBeHeader() {
        double start = first.values[skip];
        int length = first.width - skip;
        boolean years = start >= FIRST_YEAR && (skip == 1 || length > 1) && first.counts(skip, start);
        boolean standsOut = skip == 1
                ? first.wholeNumbers == length
                : length >= NOTABLE_LENGTH && first.rises() || firstRowCountsFromOne();
        boolean fromOne = length >= NOTABLE_COUNT && first.counts(skip, 1);
        return first.counts(skip, 0) || fromOne || years || standsOut && !wholeBelowFirstRow;
    }

    private boolean firstColumnCouldBeIndex() {
        boolean fromZero = rows > 1 && firstColumnCounts && first.values[0] == 0;
        boolean fromOne = rows > 1 && firstColumnCounts && first.values[0] == 1;
        if (header == null || header.width < first.width - 1) {
            return fromZero
                    || fromOne && rows >= NOTABLE_COUNT
                    || rows >= NOTABLE_LENGTH && firstColumnRises && !wholeBesideFirstColumn;
        }
        if (header.width < first.width) {
            return header.width > 1 || fromZero || fromOne;
        }
        String label = header.label == null ? "" : header.label;
        return INDEX_NAME.matcher(label).matches() || (fromZero || fromOne) && !inSeries(label, header.faultText);
    }

    /** As when pandas saves an index of two levels, or pandas or R a table that was read with its old index. */
    private boolean namesSecondIndex(Line names) {
        String second = names.faultText;
        return names.faultIndex == 1
                && (second.isEmpty()
                        || INDEX_NAME.matcher(second).matches()
                        || second.equals("X") && secondColumnRepeatsFirst);
    }

    /** Names such as a and b, or V1 and V2, are given to columns of one kind. */
    private static boolean inSeries(String name, String next) {
        int last = name.length() - 1;
        return last >= 0 && next.equals(name.substring(0, last) + (char) (name.charAt(last) + 1));
    }
}
