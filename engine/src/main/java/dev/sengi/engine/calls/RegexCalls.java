package dev.sengi.engine.calls;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What rewritten code calls in place of the methods of {@link String} that compile a regular expression at every call.
 * The pattern is compiled once. If it is a single character class, such as {@code \s+} or {@code [^a-z]}, and the
 * string is ASCII, a table takes its place. If it is plain text, such as {@code ::}, a search does.
 */
public final class RegexCalls {
    private static final int ASCII = 128;
    private static final int MAX_PATTERNS = 1024;
    private static final Map<String, Compiled> PATTERNS = new ConcurrentHashMap<>();

    /** An escape that stands for one character, whatever is around it. */
    private static final String ESCAPE = "\\\\(?:[sSwWdDtnrf\\p{Punct} ]|[pP]\\{\\w+})";

    private static final Pattern ONE_CLASS =
            Pattern.compile("(?:[ ,;:\t]|" + ESCAPE + "|\\[(?:[^\\[\\]\\\\]|" + ESCAPE + ")++])\\+?");

    private static final Pattern LITERAL = Pattern.compile("(?:[\\w \t,;:#@%&=<>/~!\"'-]|\\\\[\\p{Punct} ])++");

    private RegexCalls() {}

    public static boolean matches(String string, String regex) {
        return compiled(regex).pattern.matcher(string).matches();
    }

    public static String replaceFirst(String string, String regex, String replacement) {
        return compiled(regex).pattern.matcher(string).replaceFirst(replacement);
    }

    public static String replaceAll(String string, String regex, String replacement) {
        Compiled compiled = compiled(regex);
        if (compiled.needsNoMatcher(string)
                && replacement != null
                && replacement.indexOf('$') < 0
                && replacement.indexOf('\\') < 0) {
            return compiled.replaceAll(string, replacement);
        }
        return compiled.pattern.matcher(string).replaceAll(replacement);
    }

    public static String[] split(String string, String regex) {
        return split(string, regex, 0);
    }

    public static String[] split(String string, String regex, int limit) {
        Compiled compiled = compiled(regex);
        return limit <= 0 && compiled.needsNoMatcher(string)
                ? compiled.split(string, limit < 0)
                : compiled.pattern.split(string, limit);
    }

    private static Compiled compiled(String regex) {
        Compiled compiled = regex == null ? null : PATTERNS.get(regex); // The JDK words the exception.
        if (compiled == null) {
            compiled = new Compiled(regex);
            if (PATTERNS.size() < MAX_PATTERNS) {
                PATTERNS.put(regex, compiled);
            }
        }
        return compiled;
    }

    private static final class Compiled {
        private final Pattern pattern;
        private final boolean isOneClass;
        private final boolean[] inClass = new boolean[ASCII];
        private final boolean matchesRuns;
        private final @Nullable String literal;

        Compiled(String regex) {
            pattern = Pattern.compile(regex);
            isOneClass = ONE_CLASS.matcher(regex).matches();
            literal = !isOneClass && LITERAL.matcher(regex).matches() ? regex.replaceAll("\\\\(.)", "$1") : null;
            matchesRuns = regex.endsWith("+") && !regex.equals("\\+");
            for (char c = 0; isOneClass && c < ASCII; c++) {
                inClass[c] = pattern.matcher(String.valueOf(c)).matches();
            }
        }

        boolean needsNoMatcher(String string) {
            int seen = 0;
            for (int i = 0; isOneClass && i < string.length(); i++) {
                seen |= string.charAt(i);
            }
            return literal != null || (isOneClass && seen < ASCII);
        }

        String[] split(String string, boolean keepsTrailingEmpties) {
            int match = matchStart(string, 0);
            if (match == string.length()) {
                return new String[] {string};
            }
            List<String> parts = new ArrayList<>();
            int from = 0;
            for (; match < string.length(); match = matchStart(string, from)) {
                parts.add(string.substring(from, match));
                from = matchEnd(string, match);
            }
            parts.add(string.substring(from));
            while (!keepsTrailingEmpties
                    && !parts.isEmpty()
                    && parts.get(parts.size() - 1).isEmpty()) {
                parts.remove(parts.size() - 1);
            }
            return parts.toArray(new String[0]);
        }

        String replaceAll(String string, String replacement) {
            int match = matchStart(string, 0);
            if (match == string.length()) {
                return string;
            }
            StringBuilder result = new StringBuilder(string.length());
            int from = 0;
            for (; match < string.length(); match = matchStart(string, from)) {
                result.append(string, from, match).append(replacement);
                from = matchEnd(string, match);
            }
            return result.append(string, from, string.length()).toString();
        }

        /** Returns the string's length if there is no match. */
        private int matchStart(String string, int from) {
            if (literal != null) {
                int found = string.indexOf(literal, from);
                return found < 0 ? string.length() : found;
            }
            int at = from;
            while (at < string.length() && !inClass[string.charAt(at)]) {
                at++;
            }
            return at;
        }

        private int matchEnd(String string, int start) {
            if (literal != null) {
                return start + literal.length();
            }
            int at = start + 1;
            while (matchesRuns && at < string.length() && inClass[string.charAt(at)]) {
                at++;
            }
            return at;
        }
    }
}
