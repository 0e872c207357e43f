package dev.sengi.engine.task;

import dev.sengi.engine.concurrent.InTurns;
import dev.sengi.engine.concurrent.Pipeline;
import dev.sengi.engine.fs.TaskThread;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * The lanes of one task. Each has a thread, an instance of the mapper or reducer, counters, and a share of the records.
 * The task's own thread reads what they make, in the order of the records, and commits it.
 */
final class Lanes<B> implements AutoCloseable {
    private final Task owner;
    private final InTurns<B> output;
    private final List<Task> lanes = new CopyOnWriteArrayList<>();
    private int failed = -1;

    Lanes(Task owner, int pieces) {
        this.owner = owner;
        output = new InTurns<>(pieces);
        owner.lanes = this;
    }

    void start(Task lane, List<B> ring, Pipeline.Producer<B> work) throws IOException {
        String name = Thread.currentThread().getName() + "-lane-" + lanes.size();
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        lanes.add(lane);
        // A stop that came before has not reached this lane.
        owner.scope.checkCancelled();
        output.add(new Pipeline<>(life -> TaskThread.beside(() -> runAs(user, life), name), ring, pipeline -> {
            FileTraffic traffic = new FileTraffic();
            work.produce(pipeline);
            traffic.addTo(lane.reporter.counters(), lane.id.getTaskType() == TaskType.MAP, false);
        }));
    }

    /** Returns null once all lanes have ended. Throws what a single lane would have met first. */
    @Nullable
    B next() throws IOException {
        try {
            return output.next();
        } catch (Throwable e) {
            failed = output.current();
            throw e;
        }
    }

    List<Task> all() {
        return lanes;
    }

    /** The number of the lane whose failure was thrown, or -1. */
    int failed() {
        return failed;
    }

    /** Allocates nothing, as the heap may be full. */
    void cancel() {
        for (int i = 0; i < lanes.size(); i++) {
            lanes.get(i).cancel();
        }
    }

    /** After a success, the first lane's combiner can still run. */
    @Override
    public void close() {
        if (!output.hasEnded()) {
            cancel();
        }
        output.close();
    }

    private static void runAs(UserGroupInformation user, Runnable life) {
        user.doAs((PrivilegedAction<Boolean>) () -> {
            life.run();
            return true;
        });
    }
}
