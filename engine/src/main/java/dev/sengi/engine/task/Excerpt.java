package dev.sengi.engine.task;

import org.jspecify.annotations.Nullable;

/** A job's object in a failure message: on one line, short, and unable to steer the terminal. */
final class Excerpt {
    private static final int MAX_LENGTH = 200;

    private Excerpt() {}

    static String of(@Nullable Object object) {
        String text;
        try {
            text = object == null ? "null" : object.toString();
        } catch (RuntimeException e) {
            return "(its toString threw " + e.getClass().getSimpleName() + ")";
        }
        String start = text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
        return '"' + start.replace("\t", "\\t").replace("\n", "\\n").replaceAll("\\p{Cc}", "?") + '"';
    }
}
