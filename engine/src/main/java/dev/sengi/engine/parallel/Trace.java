package dev.sengi.engine.parallel;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** All that a piece of work emits while it takes notes. Work is kept only if a run from the true state emits the same. */
public final class Trace {
    /** Past this, no more notes are taken. A typical mapper emits a tenth of it in the records that they cover. */
    private static final int MAX_BYTES = 8 << 20;

    private final Bytes bytes = new Bytes();
    private final ByteBuffer header = ByteBuffer.allocate(2 * Integer.BYTES);
    private boolean isOn = true;
    private @Nullable Runnable atEnd;

    public boolean isOn() {
        return isOn;
    }

    /** @param channel tells one kind of output from another, such as a partition */
    public void add(int channel, byte[] data, int offset, int length) {
        if (isOn && length > MAX_BYTES - bytes.size()) {
            end();
        } else if (isOn) {
            bytes.writeBytes(
                    header.putInt(0, channel).putInt(Integer.BYTES, length).array());
            bytes.write(data, offset, length);
        }
    }

    /** So that its sources can stop feeding it. */
    public void whenEnded(Runnable action) {
        atEnd = action;
    }

    /** Also for output that cannot be turned into bytes without running the job's code once more. */
    public void end() {
        isOn = false;
        if (atEnd != null) {
            atEnd.run();
            atEnd = null;
        }
    }

    int length() {
        return bytes.size();
    }

    boolean startsLike(Trace other, int length) {
        return Arrays.equals(bytes.array(), 0, length, other.bytes.array(), 0, length);
    }

    private static final class Bytes extends ByteArrayOutputStream {
        synchronized byte[] array() {
            return buf;
        }
    }
}
