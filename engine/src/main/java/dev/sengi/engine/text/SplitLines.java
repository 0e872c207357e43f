package dev.sengi.engine.text;

import dev.sengi.engine.shuffle.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.io.Text;

/**
 * The lines of one split, by Hadoop's rules. LF, CR LF and a lone CR each end a line. A split that does not start the
 * file skips through its first line end, and every split reads each line that starts at or before its end. A byte order
 * mark at the start of the file is dropped.
 */
final class SplitLines implements Closeable {
    private static final int BUFFER_BYTES = 128 << 10;
    private static final int MAX_BUFFER_BYTES = Integer.MAX_VALUE - 16;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final byte[] BOM = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream in;
    private final long start;
    private final long end;
    private final int stockBufferBytes;
    private byte[] buffer;
    private int cursor;
    private int limit;
    private boolean exhausted;

    /** The file offset of {@link #cursor}. */
    private long position;

    private int terminatorLength;

    /** The stream stands at {@code start}. {@code stockBufferBytes} is what Hadoop's reader would read at a time. */
    SplitLines(InputStream in, long start, long end, int stockBufferBytes) {
        this.in = in;
        this.start = start;
        this.end = end;
        this.stockBufferBytes = stockBufferBytes;
        this.position = start;
        buffer = new byte[(int) Math.min(BUFFER_BYTES - 256, end - start) + 256];
    }

    void skipPartialLine() throws IOException {
        if (start != 0) {
            int length = scanLine(true);
            consume(length + terminatorLength);
        }
    }

    /** Where the next line starts. */
    long position() {
        return position;
    }

    boolean isPastEnd() {
        return position > end;
    }

    /** Returns false at the end of the file. */
    boolean read(Text line) throws IOException {
        int length = scanLine(false);
        if (length > line.getBytes().length) {
            growAsHadoopWould(line, length);
        } else {
            line.set(buffer, cursor, length);
        }
        int consumed = length + terminatorLength;
        boolean marked = position == 0 && length >= BOM.length && Arrays.equals(buffer, 0, 3, BOM, 0, 3);
        if (marked) {
            line.set(buffer, BOM.length, length - BOM.length);
        }
        consume(consumed);
        return consumed > (marked ? BOM.length : 0);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private void consume(int count) {
        cursor += count;
        position += count;
    }

    /** Returns the length of the line at the cursor. With {@code discard}, consumes what it can while it looks. */
    private int scanLine(boolean discard) throws IOException {
        int at = findTerminator(cursor);
        while (!exhausted && (at == limit || (at == limit - 1 && buffer[at] == '\r'))) {
            if (discard) {
                consume(at - cursor);
            }
            int scanned = at - cursor;
            refill();
            at = findTerminator(scanned);
        }
        boolean crLf = at < limit - 1 && buffer[at] == '\r' && buffer[at + 1] == '\n';
        terminatorLength = at == limit ? 0 : crLf ? 2 : 1;
        return at - cursor;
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

    /** Moves the unread bytes to the front, and reads more. */
    private void refill() throws IOException {
        limit -= cursor;
        System.arraycopy(buffer, cursor, buffer, 0, cursor == 0 ? 0 : limit);
        cursor = 0;
        if (limit == buffer.length) {
            if (limit == MAX_BUFFER_BYTES) {
                throw new IOException("Too many bytes before newline: over " + limit + " from byte " + position);
            }
            buffer = Arrays.copyOf(buffer, (int) Math.min(MAX_BUFFER_BYTES, 2L * limit));
        }
        int count = in.read(buffer, limit, Math.min(BUFFER_BYTES, buffer.length - limit));
        exhausted = count <= 0;
        limit += Math.max(0, count);
    }

    /**
     * Careless jobs read all of {@code getBytes()}, so its size shows in their output. That size depends on the pieces
     * in which the line is appended, which end where Hadoop's buffer does, and at the split's end.
     */
    private void growAsHadoopWould(Text line, int length) {
        line.clear();
        for (int done = 0; done < length; ) {
            long at = position + done;
            long room = at < end
                    ? Math.min(end - at, stockBufferBytes - (at - start) % stockBufferBytes)
                    : stockBufferBytes - (at - end) % stockBufferBytes;
            int piece = (int) Math.min(room, length - done);
            line.append(buffer, cursor + done, piece);
            done += piece;
        }
    }
}
