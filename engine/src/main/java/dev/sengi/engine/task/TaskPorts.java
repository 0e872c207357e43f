package dev.sengi.engine.task;

import dev.sengi.engine.parallel.state.Ports;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.Counter;
import org.jspecify.annotations.Nullable;

/** The objects of one task that its job may keep. Two tasks that run alike add theirs in the same order. */
final class TaskPorts implements Ports {
    private final TaskReporter reporter;
    private final List<Object> parts = new ArrayList<>();

    TaskPorts(TaskReporter reporter) {
        this.reporter = reporter;
        add(reporter);
    }

    void add(Object part) {
        parts.add(part);
    }

    @Override
    public @Nullable Object nameOf(Object object) {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) == object) {
                return i;
            }
        }
        return object instanceof Counter counter ? reporter.keyOf(counter) : null;
    }

    @Override
    public Object objectNamed(Object name) {
        return name instanceof Integer number ? parts.get(number) : reporter.counterWith(name);
    }
}
