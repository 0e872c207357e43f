package dev.sengi.engine.comparison;

/** Ends a proof. */
final class Unproved extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unproved() {
        super(null, null, false, false);
    }

    static void unless(boolean holds) {
        if (!holds) {
            throw new Unproved();
        }
    }
}
