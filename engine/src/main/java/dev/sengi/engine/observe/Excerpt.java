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
        return withoutControls(text.replace("\t", "\\t").replace("\n", "\\n"));
    }

    /** Puts a question mark for each control character. Every job's summary passes here, so it uses no regex. */
    public static String withoutControls(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Character.isISOControl(chars[i]) ? '?' : chars[i];
        }
        return new String(chars);
    }
}
