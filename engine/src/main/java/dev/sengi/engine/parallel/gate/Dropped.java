package dev.sengi.engine.parallel.gate;

/** Ends work that ran ahead. A job that catches it gains nothing: the work stays dropped, and every gate throws again. */
public final class Dropped extends Error {
    private static final long serialVersionUID = 1;

    public Dropped() {
        super("This work ran ahead, and is not needed", null, false, false);
    }
}
