package dev.sengi.engine.text;

import dev.sengi.engine.shuffle.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.fs.Seekable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one split, by Hadoop's rules. LF, CR LF and a lone CR each end a line. A split that does not start the
 * file skips through its first line end, and every split reads each line that starts at or before its end. A byte order
 * mark at the start of the file is dropped.
 *
 * <p>It makes the same reads of the stream as Hadoop's reader, and appends a line in the same pieces. Jobs can tell: the
 * reads decide how much of a damaged file arrives, and the pieces decide the size of the array behind the line.
 */
final class SplitLines implements Closeable {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream in;
    private final long start;
    private final long end;
    private final byte[] buffer;
    private int cursor;
    private int limit;
    private long streamPosition;
    private long position;

    /** The stream stands at {@code start}. */
    SplitLines(InputStream in, long start, long end, int bytesPerRead) {
        this.in = in;
        this.start = start;
        this.end = end;
        streamPosition = start;
        position = start;
        buffer = new byte[bytesPerRead];
    }

    void skipPartialLine() throws IOException {
        if (position != 0) {
            position += takeLine(null);
        }
    }

    long start() {
        return start;
    }

    boolean canJump() {
        return end != Long.MAX_VALUE;
    }

    /** Moves to the first line that starts at or after the offset, which lies past the start and at most 1 past the end. */
    void jumpTo(long offset) throws IOException {
        position = offset - 1;
        // Where a read would have begun on the way there.
        streamPosition = position == end ? end : position - (position - start) % buffer.length;
        int passed = (int) (position - streamPosition);
        ((Seekable) in).seek(streamPosition);
        while (refill() && passed >= limit) {
            passed -= limit;
        }
        cursor = Math.max(0, Math.min(passed, limit));
        position += takeLine(null);
    }

    boolean hasLine() throws IOException {
        return !isPastEnd() && hasByte();
    }

    /** Where the next line starts. */
    long position() {
        return position;
    }

    boolean isPastEnd() {
        return position > end;
    }

    /** Returns false at the end of the file. After a failure, the line holds what could be read of it. */
    boolean read(Text line) throws IOException {
        line.clear();
        long taken = takeLine(line);
        boolean marked = position == 0
                && line.getLength() >= BOM.length
                && Arrays.equals(line.getBytes(), 0, BOM.length, BOM, 0, BOM.length);
        if (marked) {
            line.set(line.copyBytes(), BOM.length, line.getLength() - BOM.length);
        }
        position += taken;
        return taken > (marked ? BOM.length : 0);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** Returns the line's length with its terminator. */
    private long takeLine(@Nullable Text line) throws IOException {
        long taken = 0;
        while (hasByte()) {
            int stop = findTerminator(cursor);
            if (line != null && stop > cursor) {
                line.append(buffer, cursor, stop - cursor);
            }
            taken += stop - cursor;
            cursor = stop;
            if (stop < limit) {
                boolean crLf = buffer[cursor++] == '\r' && hasByte() && buffer[cursor] == '\n';
                cursor += crLf ? 1 : 0;
                return taken + (crLf ? 2 : 1);
            }
        }
        return taken;
    }

    private boolean hasByte() throws IOException {
        return cursor < limit || refill();
    }

    /** Returns {@link #limit} if there is none. */
    private int findTerminator(int from) {
        byte[] bytes = buffer;
        int at = from;
        for (; at <= limit - Long.BYTES; at += Long.BYTES) {
            long word = Bytes.word(bytes, at);
            long lf = word ^ ONES * '\n';
            long cr = word ^ ONES * '\r';
            // The lowest set bit marks the first zero byte of either.
            long found = ((lf - ONES) & ~lf | (cr - ONES) & ~cr) & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return at;
    }

    /** No read crosses the split's end. As on Hadoop, a job that reads on after a failure gets the last buffer again. */
    private boolean refill() throws IOException {
        long left = end - streamPosition;
        cursor = 0;
        limit = in.read(buffer, 0, left > 0 && left < buffer.length ? (int) left : buffer.length);
        streamPosition += Math.max(0, limit);
        return limit > 0;
    }
}
