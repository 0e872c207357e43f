package dev.sengi.jobs.matrix.format;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Closeable;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts text into {@link Line}s, without blank lines and comments, and checks that its decimal mark is certain. */
final class LineScanner implements Closeable {
    /** As a separator: any run of spaces and tabs. */
    static final char SPACES = ' ';

    private static final int MAX_CELL_CHARS = 1 << 20;

    /** What follows the # of a spreadsheet's error value, which must not pass for a comment. */
    private static final Pattern ERROR_VALUE = Pattern.compile("(?s)(N/A|NV|[A-Z/0]+[!?]|#+)([,;\t].*[0-9].*)?");

    private final Source source;
    private final char separator;
    private final NumberText number = new NumberText();
    private final CsvReader<Line> csv;
    private final Iterator<Line> lines;
    private final MarkUse points = new MarkUse();
    private final MarkUse commas = new MarkUse();
    private Line line = new Line();

    private static final class MarkUse {
        @Nullable
        String firstPlace;

        String firstText = "";
        boolean certain;
    }

    /** Owns the text. */
    LineScanner(Source source, Reader text, char separator, char commentMark) {
        this.source = source;
        this.separator = separator;
        csv = CsvReader.builder()
                .fieldSeparator(separator)
                .commentCharacter(commentMark)
                .commentStrategy(CommentStrategy.READ)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(separator != SPACES)
                .maxBufferSize(MAX_CELL_CHARS)
                .build(new Cells(), separator == SPACES ? new TabsAsSpaces(text) : text);
        lines = csv.iterator();
    }

    /** The next line, or null at the end. It is overwritten by the one after, unless {@link #keepLine} is called. */
    @Nullable
    Line next() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
        }
        try {
            while (lines.hasNext()) {
                if (lines.next().width > 0) {
                    return line;
                }
            }
            return null;
        } catch (UncheckedIOException e) {
            throw line.fault(source, "the file is truncated or cannot be read: " + e.getCause());
        } catch (CsvParseException e) {
            throw line.fault(
                    source,
                    line.cells == Line.MAX_CELLS
                            ? "the line has more than " + Line.MAX_CELLS + " cells. Save the matrix as .npy"
                            : "a quote is out of place, or this is not text");
        }
    }

    char separator() {
        return separator;
    }

    boolean hasDecimalCommas() {
        return commas.firstPlace != null;
    }

    void keepLine() {
        line = new Line();
    }

    /** Call at the end. Where semicolons separate, the comma is the decimal mark to expect; elsewhere the point is. */
    void checkDecimalMarks() throws BadMatrixException {
        MarkUse expected = separator == ';' ? commas : points;
        MarkUse other = separator == ';' ? points : commas;
        if (other.firstPlace != null && (expected.firstPlace != null || !other.certain || separator == SPACES)) {
            throw source.fault(
                    other.firstPlace,
                    "the mark in " + BadMatrixException.quote(other.firstText)
                            + " could set off thousands or decimals. Save the numbers with one kind of decimal mark and no thousands separators, or as CSV with commas and points");
        }
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }

    private final class Cells extends CsvCallbackHandler<Line> {
        @Override
        protected void beginRecord(long lineNumber) {
            line.clear(lineNumber);
        }

        @Override
        protected void addField(char[] text, int offset, int length, boolean quoted) {
            int start = offset;
            int end = offset + length;
            while (start < end && isBlank(text[start])) {
                start++;
            }
            while (start < end && isBlank(text[end - 1])) {
                end--;
            }
            if (line.cells == Line.MAX_CELLS) {
                throw new CsvParseException("too many cells");
            }
            if (start < end && number.parse(text, start, end)) {
                noteMark(text, start, end);
                if (line.cells == 1 && separator == ',' && !quoted && number.mark == 0) {
                    noteDecimals(text[offset], end - start);
                }
                line.addNumber(number.value, number.whole, quoted);
            } else if (start < end || quoted || separator != SPACES) {
                line.addText(new String(text, start, end - start), quoted);
            }
        }

        private void noteMark(char[] text, int start, int end) {
            if (number.mark != 0) {
                MarkUse use = number.mark == '.' ? points : commas;
                use.certain |= !number.couldBeGrouped;
                if (use.firstPlace == null) {
                    use.firstPlace = "line " + line.number + ", column " + (line.cells + 1);
                    use.firstText = new String(text, start, end - start);
                }
            }
        }

        private void noteDecimals(char first, int length) {
            line.secondIsDigits = first >= '0' && first <= '9';
            boolean minusZero = Double.compare(line.values[0], -0.0) == 0;
            line.oddAsTwoNumbers = minusZero || first == '0' && length > 1 || !number.whole;
        }

        /** Also the no-break space, and the end-of-file mark of DOS. */
        private static boolean isBlank(char c) {
            return c == ' ' || c == '\t' || c == '\u00a0' || c == '\u001a';
        }

        @Override
        protected void setComment(char[] text, int offset, int length) {
            Matcher error = ERROR_VALUE.matcher(new String(text, offset, length));
            if (error.matches() && (error.group(2) != null || !error.group(1).startsWith("#"))) {
                line.addText("#" + error.group(1), false);
            }
        }

        @Override
        protected void setEmpty() {}

        @Override
        protected Line buildRecord() {
            return line;
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return line.cells;
        }
    }

    private static final class TabsAsSpaces extends FilterReader {
        TabsAsSpaces(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] text, int offset, int length) throws IOException {
            int count = in.read(text, offset, length);
            for (int i = offset; i < offset + count; i++) {
                text[i] = text[i] == '\t' ? ' ' : text[i];
            }
            return count;
        }
    }
}
