package dev.sengi.engine.classes;

import dev.sengi.engine.classes.state.SharedState;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the job's classes for each worker but the first, which keeps the driver's.
 *
 * <p>Copies are kept for the next job with the same classes, so that a looping driver's code is compiled once. Every
 * job checks its copies anew against the driver's statics, and drops those that differ.
 */
final class WorkerCopies implements Loaders {
    /** Softly, because the copies lead back to their key. */
    private static final Map<SharedState, SoftReference<List<CopyLoader>>> IDLE =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final ClassLoader driver;
    private final SharedState state;
    private final StaticValues values;
    private final Queue<CopyLoader> ready = new ConcurrentLinkedQueue<>();
    private final Map<Integer, CopyLoader> inUse = new ConcurrentHashMap<>();

    WorkerCopies(JobConf conf, SharedState state, int workers) throws NotParallel {
        this.driver = conf.getClassLoader();
        this.state = state;
        this.values = new StaticValues(state.readStatics());
        SoftReference<List<CopyLoader>> kept = IDLE.remove(state);
        List<CopyLoader> idle = kept == null ? null : kept.get();
        for (CopyLoader copy : idle == null ? List.<CopyLoader>of() : idle) {
            if (copy.getParent() == driver && values.fit(copy)) {
                copy.attach();
                ready.add(copy);
            }
        }
        try {
            if (ready.size() < workers - 1) {
                // One fresh copy shows how all will turn out. Their workers make the rest.
                CopyLoader fresh = new CopyLoader(driver);
                ready.add(fresh);
                values.align(fresh);
            }
            for (CopyLoader copy : ready) {
                checkComparator(conf.getTrimmed(MRJobConfig.MAP_OUTPUT_KEY_CLASS), copy);
                checkComparator(conf.getTrimmed(MRJobConfig.OUTPUT_KEY_CLASS), copy);
            }
        } catch (NotParallel e) {
            detachAll();
            throw e;
        }
    }

    @Override
    public ClassLoader forTask(int worker) {
        if (worker == 0) {
            return driver;
        }
        CopyLoader copy = inUse.get(worker);
        if (copy == null) {
            copy = ready.poll();
            if (copy == null) {
                copy = new CopyLoader(driver);
                values.handOver(copy);
            }
            inUse.put(worker, copy);
        }
        return copy;
    }

    @Override
    public void close() {
        try {
            for (CopyLoader copy : inUse.values()) {
                values.catchUpWith(copy);
            }
        } finally {
            IDLE.put(state, new SoftReference<>(detachAll()));
        }
    }

    /** A copy has only the comparators that its own initialisers register, and none that the driver has. */
    private void checkComparator(@Nullable String keyClass, CopyLoader copy) throws NotParallel {
        if (keyClass == null) {
            return;
        }
        try {
            String registered = HadoopCaches.comparatorOf(Class.forName(keyClass, false, driver));
            if (!registered.isEmpty()
                    && !registered.equals(HadoopCaches.comparatorOf(Class.forName(keyClass, true, copy)))) {
                throw new NotParallel(
                        "a copy of the classes would lose " + registered + ", which is registered outside " + keyClass);
            }
        } catch (ClassNotFoundException | LinkageError e) {
            throw new NotParallel(keyClass + " cannot be set up in a copy of the classes (" + e + ")");
        }
    }

    private List<CopyLoader> detachAll() {
        List<CopyLoader> copies = new ArrayList<>(inUse.values());
        copies.addAll(ready);
        inUse.clear();
        ready.clear();
        for (CopyLoader copy : copies) {
            copy.detach();
        }
        return copies;
    }
}
