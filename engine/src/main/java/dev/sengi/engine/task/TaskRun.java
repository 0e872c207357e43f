package dev.sengi.engine.task;

import dev.sengi.engine.parallel.Piece;
import dev.sengi.engine.parallel.Stretch;
import dev.sengi.engine.parallel.state.Ports;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.jspecify.annotations.Nullable;

/** Some whole tasks in a row, run ahead on one copy of the statics. They commit when they are kept. */
public final class TaskRun implements Stretch {
    /** The phase that the tasks belong to. */
    public interface Host {
        /** On the piece's thread. It makes the task, and runs it by {@link Task#runAhead}. */
        void runAhead(int number, Piece piece, TaskRun run) throws Exception;

        /** On the oldest work's thread, in order of number. */
        void keep(Task task) throws IOException, InterruptedException;

        void discard(Task task);
    }

    /** As a port's name: a part of a task that has ended. A static may go on holding it, as on Hadoop. */
    private static final class Spent {
        final Object part;

        Spent(Object part) {
            this.part = part;
        }
    }

    private final Host host;
    private final Piece piece;
    private final List<Task> tasks = new ArrayList<>();
    private volatile @Nullable Task current;
    private boolean ended;

    public TaskRun(Host host, Piece piece) {
        this.host = host;
        this.piece = piece;
    }

    /** Called by the host before the task runs. */
    public void add(Task task) {
        tasks.add(task);
        current = task;
        piece.checkNotDropped();
    }

    @Override
    public void run() throws Exception {
        piece.begin();
        piece.bindPorts();
        for (int number = piece.from(); number < piece.to(); number++) {
            piece.beginUnit(number, null);
            host.runAhead(number, piece, this);
        }
        ended = true;
    }

    @Override
    public @Nullable Object @Nullable [] roots() {
        return tasks.get(0).roots();
    }

    @Override
    public Ports ports() {
        return new Ports() {
            @Override
            public @Nullable Object nameOf(Object object) {
                if (!ended) {
                    return tasks.get(0).ports.nameOf(object);
                }
                boolean isSpent = object instanceof MultipleOutputs<?, ?>
                        || object instanceof org.apache.hadoop.mapred.lib.MultipleOutputs;
                for (int i = 0; !isSpent && i < tasks.size(); i++) {
                    isSpent = tasks.get(i).ports.nameOf(object) != null;
                }
                return isSpent ? new Spent(object) : null;
            }

            @Override
            public Object objectNamed(Object name) {
                return name instanceof Spent spent
                        ? spent.part
                        : tasks.get(0).ports.objectNamed(name);
            }
        };
    }

    @Override
    public @Nullable Object tally() throws IOException {
        return tasks.get(0).tally();
    }

    @Override
    public void cancel() {
        Task task = current;
        if (task != null) {
            task.cancel();
        }
    }

    @Override
    public @Nullable String whyUnfit() {
        return null;
    }

    @Override
    public Ports portsOnceKept() {
        return ports();
    }

    @Override
    public void keep(@Nullable Object[] roots) throws IOException, InterruptedException {
        for (Task task : tasks) {
            host.keep(task);
        }
    }

    @Override
    public void discard() {
        for (int i = 0; i < tasks.size(); i++) {
            host.discard(tasks.get(i));
        }
    }
}
