package dev.sengi.engine.task;

import dev.sengi.engine.records.TaskOutput;
import dev.sengi.engine.records.TaskScope;
import java.io.IOException;

/** A task's output, with its end: {@link #finish} after success, and {@link #close} in any case. */
abstract class Sink<K, V> extends TaskOutput<K, V> implements AutoCloseable {
    Sink(TaskScope task) {
        super(task);
    }

    /** Called once the mapper is configured, and before the first record. */
    void start() {}

    void finish() throws IOException {}

    @Override
    public abstract void close() throws IOException;
}
