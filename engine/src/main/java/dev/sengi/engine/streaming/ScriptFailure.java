package dev.sengi.engine.streaming;

import java.io.IOException;

/** A fault in a script or its command. It has no stack trace, which would show only Sengi's own frames. */
final class ScriptFailure extends IOException {
    private static final long serialVersionUID = 1;

    ScriptFailure(String message) {
        super(Character.toUpperCase(message.charAt(0)) + message.substring(1));
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
