package dev.sengi.cli;

/** Bad arguments: the message is shown in one line above the command's usage, and the exit code is 2. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
