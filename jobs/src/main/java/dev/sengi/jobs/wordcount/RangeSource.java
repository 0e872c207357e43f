package dev.sengi.jobs.wordcount;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A range of a plain file, with both its edges moved forward to the next delimiter so that no word is cut. */
final class RangeSource implements Source {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private final InputStream in;
    private final long length;
    private long remaining;
    private boolean done;

    RangeSource(FileSplit range, Configuration conf) throws IOException {
        FSDataInputStream file = range.getPath().getFileSystem(conf).open(range.getPath());
        in = new BufferedInputStream(file);
        length = range.getLength();
        remaining = length;
        try {
            if (range.getStart() == 0) {
                skipByteOrderMark();
            } else {
                file.seek(range.getStart());
                skipWordOfPreviousRange();
            }
        } catch (IOException e) {
            IOUtils.closeStream(in);
            throw e;
        }
    }

    private void skipByteOrderMark() throws IOException {
        in.mark(BYTE_ORDER_MARK.length);
        if (Arrays.equals(in.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
            remaining -= BYTE_ORDER_MARK.length;
        } else {
            in.reset();
        }
    }

    private void skipWordOfPreviousRange() throws IOException {
        while (remaining > 0) {
            remaining--;
            if (endsWord(in.read())) {
                return;
            }
        }
        done = true;
    }

    @Override
    public int read(byte[] buffer, int offset, int room) throws IOException {
        if (done) {
            return -1;
        }
        if (remaining > 0) {
            int count = in.read(buffer, offset, (int) Math.min(room, remaining));
            remaining -= Math.max(count, 0);
            return count;
        }
        for (int count = 0; count < room; count++) {
            int next = in.read();
            if (endsWord(next)) {
                done = true;
                return count;
            }
            buffer[offset + count] = (byte) next;
        }
        return room;
    }

    private static boolean endsWord(int byteOrEnd) {
        return byteOrEnd < 0 || Bytes.isDelimiter((byte) byteOrEnd);
    }

    @Override
    public float progress() {
        return remaining <= 0 ? 1 : 1 - (float) remaining / length;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
