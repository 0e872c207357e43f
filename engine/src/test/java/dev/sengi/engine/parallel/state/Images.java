package dev.sengi.engine.parallel.state;

import java.util.List;
import java.util.Set;

/** Short ways to capture and compare objects outside a job. */
final class Images {
    private static final int MAX_OBJECTS = 100_000;

    private Images() {}

    /** A class of the tests that may be copied. */
    static final class Cell {
        int number;
        Object left;
        Object right;

        Cell(int number) {
            this.number = number;
        }
    }

    static Capture open(int maxObjects) {
        Capture.Scope scope = new Capture.Scope(new Tables(), Set.of(Layout.nameOf(Cell.class)), true);
        return new Capture(scope, Capture.Of.AHEAD, Ports.NONE, maxObjects);
    }

    static Image of(Object root) throws Uncopyable {
        try (Capture capture = open(MAX_OBJECTS)) {
            capture.addAll(new Object[] {root});
            return capture.image();
        }
    }

    /** As work ahead does at its end. */
    static Image after(Image earlier) throws Uncopyable {
        try (Capture capture = open(MAX_OBJECTS)) {
            capture.addAll(new Object[] {earlier.valueOf(0, null)});
            capture.addObjectsOf(earlier);
            return capture.image();
        }
    }

    /** The path of the first field that differs, or null. */
    static String difference(Image guessed, Image truth) {
        return new Comparison(guessed, truth, () -> false, () -> false).firstDifference(List.of(0), List.of());
    }
}
