package dev.sengi.engine.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sengi.engine.observe.Excerpt;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** One record of a job's output, taken apart into its numbers and the rest. Its strings have a character for each byte. */
final class Line {
    private static final Pattern NUMBER =
            Pattern.compile("(?<![\\w.])-?[0-9]{1,99}+(?:\\.[0-9]{1,99}+)?+(?:[eE][-+]?[0-9]{1,3}+)?+(?!\\.?[0-9])");

    /** A double has 16 digits and a float 7. A long sum spoils some of them, and leaves a remainder in place of 0. */
    private static final double DOUBLE_ERROR = 1e-9;

    private static final double FLOAT_ERROR = 1e-4;
    private static final double FLOAT_REMAINDER = 1e-5;
    private static final int MIN_FLOAT_DIGITS = 6;
    private static final int MAX_FLOAT_DIGITS = 9;

    /** What a mean of terms near 1 can leave in place of 0. */
    private static final double DOUBLE_NOISE = 1e-14;

    private static final double FLOAT_NOISE = 1e-7;

    /** Small numbers that are further apart than this share are different, unless they look like remainders. */
    private static final double SMALL_NUMBER_ERROR = 0.01;

    /** Terms that cancel leave a few units of their own last place, so at least these low bits of it are zero. */
    private static final int CANCELLED_BITS = 0xff;

    /** How much of two long records is shown before the place where they part. */
    private static final int SHOWN_LEAD = 60;

    private final String file;
    private final String text;
    private final String frame;
    private final List<String> numbers = new ArrayList<>();

    /** @param kind what the files have in common that the record might as well be in */
    Line(String file, String kind, String text) {
        this.file = file;
        this.text = text;
        frame = kind
                + '\0'
                + NUMBER.matcher(text).replaceAll(number -> {
                    numbers.add(number.group());
                    return "\1";
                });
    }

    static String pack(String file, String kind, String text) {
        return new String((file + '\0' + kind + '\0').getBytes(UTF_8), ISO_8859_1) + text;
    }

    static Line unpack(String packed) {
        String[] parts = packed.split("\0", 3);
        return new Line(decode(parts[0]), decode(parts[1]), parts[2]);
    }

    /** Orders numbers by their first three digits or so, which rounding seldom changes. */
    String sortKey() {
        StringBuilder key = new StringBuilder(frame).append('\0');
        for (String number : numbers) {
            double value = Double.parseDouble(number);
            // The factor moves round numbers off the edges.
            long bits = Double.doubleToLongBits(Math.abs(value) < FLOAT_REMAINDER ? 0 : value * 1.000317);
            key.append(HexFormat.of().toHexDigits((int) (bits >> 42)));
        }
        return key.append(text).toString();
    }

    boolean matches(Line other) {
        if (!frame.equals(other.frame) || numbers.size() != other.numbers.size()) {
            return false;
        }
        for (int i = 0; i < numbers.size(); i++) {
            if (!differOnlyByRounding(numbers.get(i), other.numbers.get(i))) {
                return false;
            }
        }
        return true;
    }

    boolean isOpaque() {
        return text.startsWith(OutputRecords.OPAQUE);
    }

    int commonLength(Line other) {
        int length = 0;
        while (length < Math.min(text.length(), other.text.length())
                && text.charAt(length) == other.text.charAt(length)) {
            length++;
        }
        return length;
    }

    /** @param place the character that must show */
    String show(int place) {
        String shown = place <= 2 * SHOWN_LEAD
                ? text
                : text.substring(0, SHOWN_LEAD) + "..." + text.substring(place - SHOWN_LEAD);
        return Excerpt.of(decode(shown)) + " in " + file();
    }

    String file() {
        return Excerpt.printable(file);
    }

    private static String decode(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    private static boolean differOnlyByRounding(String a, String b) {
        if (a.equals(b) || (isWhole(a) && isWhole(b))) {
            return a.equals(b);
        }
        BigDecimal x = new BigDecimal(a);
        BigDecimal y = new BigDecimal(b);
        BigDecimal gap = x.subtract(y).abs();
        int digits = Math.max(x.precision(), y.precision());
        int decimals = Math.max(x.scale(), y.scale());
        // Printed to a fixed number of places, the least error can tip the last one.
        if (decimals > 0 && (decimals > 1 || digits > 2) && gap.compareTo(BigDecimal.valueOf(1, decimals)) <= 0) {
            return true;
        }
        double size = x.abs().max(y.abs()).doubleValue();
        boolean floats = digits >= MIN_FLOAT_DIGITS && (digits <= MAX_FLOAT_DIGITS || (isFloat(x) && isFloat(y)));
        double error = gap.doubleValue();
        if (error
                <= (floats ? Math.max(FLOAT_ERROR * size, FLOAT_NOISE) : Math.max(DOUBLE_ERROR * size, DOUBLE_NOISE))) {
            return true;
        }
        return error <= (floats ? FLOAT_REMAINDER : DOUBLE_ERROR)
                && (error <= SMALL_NUMBER_ERROR * size || (isRemainder(x, floats) && isRemainder(y, floats)));
    }

    private static boolean isRemainder(BigDecimal number, boolean asFloat) {
        long bits = asFloat ? Float.floatToIntBits(number.floatValue()) : Double.doubleToLongBits(number.doubleValue());
        return (bits & CANCELLED_BITS) == 0;
    }

    private static boolean isWhole(String number) {
        return number.chars().allMatch(c -> c == '-' || Character.isDigit(c));
    }

    /** Whether it could be a float that was widened. */
    private static boolean isFloat(BigDecimal number) {
        return number.floatValue() == number.doubleValue();
    }
}
