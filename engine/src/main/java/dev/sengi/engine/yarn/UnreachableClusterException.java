package dev.sengi.engine.yarn;

import java.io.IOException;

/**
 * A part of the cluster did not answer. The message names it and says why. Many drivers print what they catch, so there
 * is no stack trace to bury that.
 */
public final class UnreachableClusterException extends IOException {
    private static final long serialVersionUID = 1;

    UnreachableClusterException(String what, String why) {
        super("cannot reach " + what + ": " + why);
        setStackTrace(new StackTraceElement[0]);
    }
}
