package dev.sengi.engine.calls;

import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What rewritten code calls in place of {@link String#format}, which parses its format at every call. Here a format is
 * parsed once, and {@code %s}, {@code %d} and {@code %f} of plain values are done directly. On meeting anything else,
 * the whole call is left to the JDK; nothing that was done before can be seen.
 */
public final class FormatCalls {
    private static final int MAX_FORMATS = 1024;
    private static final int MAX_FORMAT_LENGTH = 1024;
    private static final Map<String, List<Part>> FORMATS = new ConcurrentHashMap<>();
    private static final Pattern PART =
            Pattern.compile("([^%]+)|%([%n])|%(?:([-0]?)([1-9][0-9]?))?(?:([sd])|(?:\\.([0-9]))?f)");

    private static final int DEFAULT_DECIMALS = 6;

    /** Below this, a scaled number is off by far less than {@link #NEAR_HALF} from the digits that the JDK rounds. */
    private static final double MAX_SCALED = 1e11;

    private static final double NEAR_HALF = 1e-3;

    /** The locale that last proved to have ASCII digits and a decimal point. */
    private static volatile @Nullable Locale plainLocale;

    /** Either a literal, or a conversion with its flag, which is a space if there is none. */
    private record Part(@Nullable String literal, char conversion, char flag, int width, int decimals) {}

    private FormatCalls() {}

    public static String format(String format, @Nullable Object[] arguments) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
    }

    public static String format(@Nullable Locale locale, String format, @Nullable Object[] arguments) {
        String result = format == null || arguments == null ? null : tryFormat(locale, partsOf(format), arguments);
        return result != null ? result : String.format(locale, format, arguments);
    }

    private static @Nullable String tryFormat(@Nullable Locale locale, List<Part> parts, @Nullable Object[] arguments) {
        StringBuilder out = new StringBuilder(64);
        int next = 0;
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            int start = out.length();
            if (part.literal != null) {
                out.append(part.literal);
            } else if (next < arguments.length
                    && (part.conversion == 's' || isPlain(locale))
                    && tryAppend(part, arguments[next++], out)) {
                pad(part, start, out);
            } else {
                return null;
            }
        }
        return parts.isEmpty() ? null : out.toString();
    }

    private static boolean tryAppend(Part part, @Nullable Object argument, StringBuilder out) {
        boolean whole = argument instanceof Integer || argument instanceof Long;
        boolean floating = argument instanceof Double || argument instanceof Float;
        if (argument instanceof Number number && (part.conversion == 'f' ? floating : whole)) {
            if (floating) {
                return tryAppendRounded(number.doubleValue(), part.decimals, out);
            }
            out.append(number.longValue());
            return true;
        }
        Object shown = TextCalls.stringIfText(argument);
        if (part.conversion == 's' && (floating || shown instanceof String)) {
            out.append(shown);
            return true;
        }
        return false;
    }

    /** The JDK rounds a number's shortest digits half up, which differs from other ways only next to a half. */
    private static boolean tryAppendRounded(double number, int decimals, StringBuilder out) {
        long unit = 1;
        for (int i = 0; i < decimals; i++) {
            unit *= 10;
        }
        double scaled = Math.abs(number) * unit;
        if (!(scaled < MAX_SCALED) || Math.abs(scaled - Math.floor(scaled) - 0.5) < NEAR_HALF) {
            return false;
        }
        long rounded = Math.round(scaled);
        out.append(Double.compare(number, 0.0) < 0 ? "-" : "").append(rounded / unit);
        if (decimals > 0) {
            int point = out.length();
            out.append(unit + rounded % unit).setCharAt(point, '.');
        }
        return true;
    }

    private static void pad(Part part, int start, StringBuilder out) {
        int missing = part.width - (out.length() - start);
        if (missing > 0 && part.flag == '0') {
            out.insert(out.charAt(start) == '-' ? start + 1 : start, "0".repeat(missing));
        } else if (missing > 0) {
            out.insert(part.flag == '-' ? out.length() : start, " ".repeat(missing));
        }
    }

    private static boolean isPlain(@Nullable Locale locale) {
        if (locale == null || locale.equals(plainLocale)) {
            return true;
        }
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        boolean plain = symbols.getZeroDigit() == '0' && symbols.getDecimalSeparator() == '.';
        if (plain) {
            plainLocale = locale;
        }
        return plain;
    }

    /** Empty for a format that is left to the JDK, as all new ones are once a job has made too many. */
    private static List<Part> partsOf(String format) {
        List<Part> parts = FORMATS.get(format);
        if (parts == null) {
            if (FORMATS.size() >= MAX_FORMATS || format.length() > MAX_FORMAT_LENGTH) {
                return List.of();
            }
            parts = parse(format);
            FORMATS.put(format, parts);
        }
        return parts;
    }

    private static List<Part> parse(String format) {
        List<Part> parts = new ArrayList<>();
        Matcher part = PART.matcher(format);
        for (int at = 0; at < format.length(); at = part.end()) {
            if (!part.region(at, format.length()).lookingAt()
                    || ("0".equals(part.group(3)) && "s".equals(part.group(5)))) {
                return List.of();
            }
            String escape = "n".equals(part.group(2)) ? System.lineSeparator() : part.group(2);
            parts.add(new Part(
                    part.group(1) != null ? part.group(1) : escape,
                    format.charAt(part.end() - 1),
                    part.group(3) == null || part.group(3).isEmpty()
                            ? ' '
                            : part.group(3).charAt(0),
                    part.group(4) == null ? 0 : Integer.parseInt(part.group(4)),
                    part.group(6) == null ? DEFAULT_DECIMALS : Integer.parseInt(part.group(6))));
        }
        return parts;
    }
}
