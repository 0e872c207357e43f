package dev.sengi.engine.check;

import java.io.IOException;

/** Ends a job's reruns, for a reason that says nothing about its answer. */
final class CannotCheck extends IOException {
    private static final long serialVersionUID = 1;

    CannotCheck(String reason) {
        super(reason);
    }
}
