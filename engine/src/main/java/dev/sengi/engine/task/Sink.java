package dev.sengi.engine.task;

import dev.sengi.engine.records.TaskOutput;
import dev.sengi.engine.records.TaskScope;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

    /** Whether the output of lanes can be held and then joined to this. */
    abstract boolean takesLanes();

    /** Passes on what it has gathered, so that the trace is complete. Returns false if that is not all that it did. */
    abstract boolean completeTrace() throws IOException;

    /** The output of a lane may come next. */
    void beforeLanes() throws IOException {}

    /** Takes over a lane's output, as if it had been written here. */
    abstract void keep(Sink<?, ?> lane) throws IOException, InterruptedException;

    /** For a lane's sink, which holds its output beyond {@link #close}. */
    abstract void release() throws IOException;

    /** The object of the job's that it calls for each record, if any. */
    @Nullable
    Object root() {
        return null;
    }

    void setRoot(@Nullable Object root) {}

    /** The last of a task's roots is its sink's. Returns the others. */
    final @Nullable Object[] takeItsRoot(@Nullable Object[] roots) {
        setRoot(roots[roots.length - 1]);
        return Arrays.copyOf(roots, roots.length - 1);
    }
}
