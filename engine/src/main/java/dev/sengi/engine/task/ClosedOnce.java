package dev.sengi.engine.task;

import java.io.Closeable;
import java.io.IOException;

/** A map's reader, closed at Hadoop's moment if all goes well, and otherwise on the way out, but never twice. */
final class ClosedOnce implements Closeable {
    private final Closeable reader;
    private final MapInput input;
    private boolean closed;

    ClosedOnce(Closeable reader, MapInput input) {
        this.reader = reader;
        this.input = input;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            input.detach();
            reader.close();
        }
    }
}
