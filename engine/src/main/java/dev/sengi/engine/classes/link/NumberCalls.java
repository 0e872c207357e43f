package dev.sengi.engine.classes.link;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;

/**
 * What rewritten code calls to parse floating-point numbers. The result is fully specified, as the nearest value, but
 * the JDK finds it with big integers once there are more than 15 digits. Anything but a short plain decimal is left to
 * the JDK, and so is each exception.
 */
public final class NumberCalls {
    private static final int MAX_PLAIN_LENGTH = 32;

    private NumberCalls() {}

    public static double parseDouble(String string) {
        return isPlain(string) ? JavaDoubleParser.parseDouble(string) : Double.parseDouble(string);
    }

    public static float parseFloat(String string) {
        return isPlain(string) ? JavaFloatParser.parseFloat(string) : Float.parseFloat(string);
    }

    /** Whether it has the form {@code -?digits(.digits)?(E-?digits)?}. */
    private static boolean isPlain(String string) {
        if (string == null || string.length() > MAX_PLAIN_LENGTH) {
            return false;
        }
        int end = endOfDigits(string, string.startsWith("-") ? 1 : 0);
        if (string.startsWith(".", end)) {
            end = endOfDigits(string, end + 1);
        }
        if (string.startsWith("E", end)) {
            end = endOfDigits(string, string.startsWith("-", end + 1) ? end + 2 : end + 1);
        }
        return end == string.length();
    }

    /** Returns -1 if there are none. */
    private static int endOfDigits(String string, int start) {
        int end = start;
        while (end < string.length() && string.charAt(end) >= '0' && string.charAt(end) <= '9') {
            end++;
        }
        return end > start ? end : -1;
    }
}
