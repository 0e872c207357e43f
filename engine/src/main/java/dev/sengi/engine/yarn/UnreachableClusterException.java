package dev.sengi.engine.yarn;

import java.io.IOException;

/** A part of the cluster did not answer. The message names it and says why. */
public final class UnreachableClusterException extends IOException {
    private static final long serialVersionUID = 1;

    UnreachableClusterException(String what, String why, Exception cause) {
        super("cannot reach " + what + ": " + why, cause);
    }
}
