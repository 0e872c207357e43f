package dev.sengi.engine.records;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A task's {@link Tally}s, each made when it is first asked for. */
public final class Tallies {
    private final Map<Enum<?>, Tally> byKey = new ConcurrentHashMap<>();

    public Tally get(Enum<?> key) {
        return byKey.computeIfAbsent(key, Tally::new);
    }

    public Collection<Tally> all() {
        return byKey.values();
    }
}
