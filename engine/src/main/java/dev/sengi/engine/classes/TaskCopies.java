package dev.sengi.engine.classes;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Fresh classes for every task, as on a cluster. */
final class TaskCopies implements Loaders {
    private final ClassLoader driver;
    private final Map<Integer, CopyLoader> current = new ConcurrentHashMap<>();

    TaskCopies(ClassLoader driver) {
        this.driver = driver;
    }

    @Override
    public ClassLoader forTask(int worker) {
        CopyLoader copy = new CopyLoader(driver);
        CopyLoader finished = current.put(worker, copy);
        if (finished != null) {
            finished.detach();
        }
        return copy;
    }

    @Override
    public void close() {
        for (CopyLoader copy : current.values()) {
            copy.detach();
        }
        current.clear();
    }
}
