package dev.sengi.engine.fs;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;
import org.jspecify.annotations.Nullable;

/**
 * Writes a local file in large pieces, from a buffer that starts small.
 *
 * <p>Hadoop writes whenever its buffer of a few kilobytes is full, so a file that a job never closes lacks only its
 * tail. To leave the same file, this stream follows what that buffer would hold: the bytes before it are <em>due</em>,
 * and {@link #settleAll} writes them.
 */
final class FileOutput extends OutputStream implements Syncable, StreamCapabilities {
    private static final int FIRST_BUFFER_BYTES = 256;
    private static final int BYTES_PER_CALL = 128 << 10;

    /** The streams that hold due bytes. */
    private static final Set<FileOutput> OWING = ConcurrentHashMap.newKeySet();

    private final File file;
    private final FileOutputStream stream;
    private final int stockBufferBytes;
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private int count;
    private int due;
    private boolean owing;
    private @Nullable FSError failure;

    FileOutput(File file, FileOutputStream stream, int stockBufferBytes) {
        if (stockBufferBytes <= 0) {
            throw new IllegalArgumentException("Buffer size <= 0");
        }
        this.file = file;
        this.stream = stream;
        this.stockBufferBytes = stockBufferBytes;
    }

    static void settleAll() {
        for (FileOutput output : OWING) {
            output.settle();
        }
    }

    @Override
    public synchronized void write(int value) {
        makeRoom(1);
        buffer[count++] = (byte) value;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (length >= stockBufferBytes && length >= BYTES_PER_CALL / 2) {
            drain(count);
            writeToFile(bytes, offset, length);
            return;
        }
        makeRoom(length);
        System.arraycopy(bytes, offset, buffer, count, length);
        count += length;
        if (length >= stockBufferBytes) {
            markDue();
        }
    }

    private void makeRoom(int length) {
        if (length > stockBufferBytes - (count - due)) {
            markDue();
        }
        if (length > buffer.length - count) {
            buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, count + length));
        }
    }

    private void markDue() {
        if (count >= BYTES_PER_CALL) {
            drain(count);
            return;
        }
        due = count;
        if (!owing) {
            owing = true;
            OWING.add(this);
            Exit.watch();
        }
    }

    /** The caller may be another job, so a failure is kept for the stream's owner. */
    private synchronized void settle() {
        release();
        try {
            drain(due);
        } catch (FSError e) {
            failure = e;
        }
    }

    private void release() {
        if (owing) {
            owing = false;
            OWING.remove(this);
        }
    }

    private void drain(int length) {
        writeToFile(buffer, 0, length);
        count -= length;
        due = 0;
        System.arraycopy(buffer, length, buffer, 0, count);
    }

    private void writeToFile(byte[] bytes, int offset, int length) {
        if (failure != null) {
            throw failure;
        }
        try {
            for (int done = 0; done < length; ) {
                int piece = Math.min(length - done, 2 * BYTES_PER_CALL);
                stream.write(bytes, offset + done, piece);
                done += piece;
            }
        } catch (IOException e) {
            throw HadoopInternals.diskError("Cannot write " + file, e);
        }
    }

    @Override
    public synchronized void flush() {
        drain(count);
    }

    @Override
    public void hflush() {
        flush();
    }

    @Override
    public void hsync() throws IOException {
        flush();
        stream.getFD().sync();
    }

    @Override
    public boolean hasCapability(String capability) {
        return capability.equalsIgnoreCase("hsync") || capability.equalsIgnoreCase("hflush");
    }

    @Override
    public synchronized void close() throws IOException {
        release();
        try (stream) {
            flush();
        }
    }
}
