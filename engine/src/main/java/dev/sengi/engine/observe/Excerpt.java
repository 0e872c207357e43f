package dev.sengi.engine.observe;

import org.jspecify.annotations.Nullable;

/** A job's object in a message: on one line, short, and unable to steer the terminal. */
public final class Excerpt {
    private static final int MAX_LENGTH = 200;

    private Excerpt() {}

    public static String of(@Nullable Object object) {
        String text;
        try {
            text = object == null ? "null" : object.toString();
        } catch (RuntimeException e) {
            return "(its toString threw " + e.getClass().getSimpleName() + ")";
        }
        String start = text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
        return '"' + printable(start) + '"';
    }

    public static String printable(String text) {
        return text.replace("\t", "\\t").replace("\n", "\\n").replaceAll("\\p{Cc}", "?");
    }
}
