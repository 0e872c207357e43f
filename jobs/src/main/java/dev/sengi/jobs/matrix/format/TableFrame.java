package dev.sengi.jobs.matrix.format;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a table's numbers, judged from its first lines: titles, a header, an index column. These are skipped
 * only when they cannot be data.
 *
 * @param header the last line above the data
 * @param data the lines of data that were read to tell
 */
record TableFrame(@Nullable Line header, Index index, List<Line> data) {
    /** What the first column is. */
    enum Index {
        NONE,
        /** An index for certain, whatever it holds. */
        CERTAIN,
        /** An index if no line has a number there. */
        LABELS
    }

    static TableFrame read(Source source, LineScanner lines) throws IOException {
        Line header = null;
        Line first = take(lines);
        while (first != null && hasOnlyNames(first)) {
            header = first;
            first = take(lines);
        }
        if (first == null) {
            throw source.fault(
                    header == null
                            ? "the file holds no numbers"
                            : "no line holds only numbers. Separate the cells with commas, semicolons, tabs or spaces");
        }
        Line second = take(lines);
        if (second == null) {
            return new TableFrame(header, index(header, first, false), List.of(first));
        }
        if (isHeaderOfNumbers(first, second)) {
            return new TableFrame(first, index(first, second, true), List.of(second));
        }
        return new TableFrame(header, index(header, first, true), List.of(first, second));
    }

    private static @Nullable Line take(LineScanner lines) throws IOException {
        Line line = lines.next();
        lines.keepLine();
        return line;
    }

    private static boolean hasOnlyNames(Line line) {
        return line.label != null && line.numbers == 0 && (line.hasName || line.startsWithName());
    }

    private static boolean isHeaderOfNumbers(Line line, Line next) {
        // R quotes names, and never numbers.
        boolean allQuoted = line.firstQuoted && line.quotedNumbers == line.numbers;
        boolean nextUnquoted = next.numbers > 0 ? next.quotedNumbers == 0 : !next.firstQuoted;
        if (allQuoted && nextUnquoted && line.numbers > 0 && line.wholeNumbers == line.numbers) {
            return true;
        }
        if (!"".equals(line.label)) {
            return false;
        }
        // An empty corner may also be a missing value, so the names beside or below it must show what they are.
        boolean wide = line.width > 2;
        return next.startsWithName()
                || line.hasName
                || line.counts(1, 0) && (wide || next.values[0] == 0)
                || line.counts(1, 1) && wide && next.values[0] == 1;
    }

    private static Index index(@Nullable Line header, Line first, boolean moreLines) {
        if (first.width == 1) {
            return Index.NONE;
        }
        boolean underEmptyCorner = header != null && "".equals(header.label) && header.width == first.width;
        boolean quotedRowName = first.firstQuoted && first.firstWhole && first.quotedNumbers == 0;
        if (underEmptyCorner || quotedRowName) {
            return Index.CERTAIN;
        }
        boolean labelled = first.startsWithName() || "".equals(first.label);
        return labelled && (moreLines || header != null) ? Index.LABELS : Index.NONE;
    }
}
