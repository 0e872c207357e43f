package dev.sengi.jobs.matrix.format;

import java.io.IOException;

/** A fault in a user's file. The message names the file, the place and, where there is one, the fix. */
final class BadMatrixException extends IOException {
    private static final long serialVersionUID = 1;
    private static final int MAX_QUOTED_CHARS = 40;

    BadMatrixException(String message) {
        super(message);
    }

    /** A file's own text, made safe and short for a message. */
    static String quote(String text) {
        String shown = text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text;
        return '"' + shown.replaceAll("[\\p{C}\\uFFFD]", "?") + '"';
    }
}
