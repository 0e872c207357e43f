package dev.sengi.cli;

import org.jspecify.annotations.Nullable;

/** An error that is the user's to fix. It is shown with its hint and without a stack trace. */
final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exitCode;
    private final @Nullable String hint;

    CommandException(int exitCode, String message, @Nullable String hint) {
        super(message);
        this.exitCode = exitCode;
        this.hint = hint;
    }

    int exitCode() {
        return exitCode;
    }

    @Nullable
    String hint() {
        return hint;
    }
}
