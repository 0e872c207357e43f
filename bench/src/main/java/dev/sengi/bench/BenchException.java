package dev.sengi.bench;

import java.io.IOException;

/** A process that failed or an answer that differs. The message says all there is to say. */
final class BenchException extends IOException {
    private static final long serialVersionUID = 1L;

    BenchException(String message) {
        super(message);
    }
}
