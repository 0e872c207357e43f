package dev.sengi.engine.streaming;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Gathers a script's input into buffers for {@link Script#feed}. One thread writes.
 *
 * <p>The size is Hadoop's, because it decides a job's fate: a script may stop reading within the last buffer, as
 * {@code head} does on a small input, but not before.
 */
final class ScriptInput extends OutputStream {
    private static final int BUFFER_BYTES = 128 << 10;

    private final Script script;
    private byte[] buffer = new byte[BUFFER_BYTES];
    /** The buffer that is being written to the script. */
    private byte[] spare = {};

    private int count;

    ScriptInput(Script script) {
        this.script = script;
    }

    @Override
    public void write(int value) throws IOException {
        if (count == BUFFER_BYTES) {
            flush();
        }
        buffer[count++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (length - done > BUFFER_BYTES - count) {
            int piece = BUFFER_BYTES - count;
            System.arraycopy(bytes, offset + done, buffer, count, piece);
            count = BUFFER_BYTES;
            done += piece;
            flush();
        }
        System.arraycopy(bytes, offset + done, buffer, count, length - done);
        count += length - done;
    }

    @Override
    public void flush() throws IOException {
        byte[] full = buffer;
        script.feed(full, count, false);
        buffer = spare.length == 0 ? new byte[BUFFER_BYTES] : spare;
        spare = full;
        count = 0;
    }

    @Override
    public void close() throws IOException {
        script.feed(buffer, count, true);
        count = 0;
    }
}
