package dev.sengi.engine.config;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as people write and read them. Units are powers of 1,024. */
public final class Sizes {
    private static final String UNITS = "kmgt";
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,6})?) ?(?:([kmgt])(?:i?b)?|b)?");

    private Sizes() {}

    /** Reads {@code 512m}, {@code 1.5G} or {@code 64 MiB}; {@code name} is the option or key, for the error. */
    public static long parse(String name, String text) {
        Matcher size = SIZE.matcher(text.trim().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw Settings.invalid(name, text, "a size such as 512m or 4g");
        }
        int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
    }

    public static String format(long bytes) {
        int power = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        if (power == 0) {
            return bytes + " B";
        }
        long tenths = Math.round(Math.scalb(10.0 * bytes, -10 * power));
        String number = tenths % 10 == 0 ? Long.toString(tenths / 10) : tenths / 10 + "." + tenths % 10;
        return number + " " + Character.toUpperCase(UNITS.charAt(power - 1)) + "iB";
    }
}
