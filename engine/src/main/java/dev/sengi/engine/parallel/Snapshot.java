package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.Slot;
import dev.sengi.engine.parallel.state.Capture;
import dev.sengi.engine.parallel.state.Image;
import dev.sengi.engine.parallel.state.Uncopyable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The real state between two records: the slots that the phase uses, and the course's roots.
 *
 * @param refused the slots that could not be copied. Work ahead may assign those, but not read them
 */
record Snapshot(Image image, int roots, Map<Slot, Uncopyable> refused) {
    /** On the oldest work's thread. */
    static Snapshot take(Capture.Scope scope, Terms terms, List<Slot> slots, Course course, int maxObjects)
            throws Uncopyable {
        Map<Slot, Uncopyable> refused = new HashMap<>();
        try (Capture capture =
                new Capture(scope, Capture.Of.OLDEST, HeldPrints.withReal(course.ports(), terms), maxObjects)) {
            for (Slot slot : slots) {
                try {
                    capture.add(slot, slot.real());
                } catch (Uncopyable e) {
                    refused.put(slot, e);
                }
            }
            var roots = course.roots();
            capture.addAll(roots);
            return new Snapshot(capture.image(), roots.length, refused);
        }
    }

    boolean mayReachOutside() {
        for (Uncopyable each : refused.values()) {
            if (each.mayReachOutside()) {
                return true;
            }
        }
        return false;
    }
}
