package dev.sengi.jobs.matrix.format;

import java.util.regex.Pattern;

/** Tells names from the other things that stand in a cell and are no number. A name may be skipped; nothing else may. */
final class CellText {
    /** A spreadsheet's error value, in any language: #N/A, #DIV/0!, #¿NOMBRE?, #ЗНАЧ!, #NV. */
    private static final Pattern ERROR_VALUE = Pattern.compile(
            "#(?:[¡¿]?[\\p{L}\\uFFFD][\\p{L}\\uFFFD0-9/_.]*[!?]|\\p{Lu}{1,2}/\\p{Lu}{1,2}(?: .*)?|NV|NA)");

    /** What could be another error value, or a number too wide for its column, and could also be a short comment. */
    private static final Pattern LIKE_ERROR_VALUE = Pattern.compile("#{3,}|#[\\p{Lu}\\p{Lo}\\uFFFD][^\\p{Ll}]*");

    /** What tools and people write for a missing value, a truth value or a failed formula (LibreOffice's Err:502). */
    private static final Pattern NO_VALUE =
            Pattern.compile("(?iu)n[./]?a\\.?|n[./]d\\.?|k\\.a\\.|<na>|na_\\w+_|nat|null|nil|none"
                    + "|nothing|missing|undef(?:ined)?|err(?:or)?|\\(blank\\)|nan\\(\\w*\\)|[qs]nan|nan[qs%]|(?:np|numpy|pd|math)\\.(?:nan?|inf)"
                    + "|true|false|wahr|falsch|vrai|faux|verdadero|vero|falso|\\p{L}+ ?: ?[57][0-9]{2}");

    /** A number inside what a program prints around it, as in np.float64(1.5), or after a currency. */
    private static final Pattern WRAPPED_NUMBER =
            Pattern.compile("(?s)(?:\\w+\\.\\w+|(?i:decimal|fraction|tensor|array|mpf|some"
                    + "|u?int[0-9]*|float[0-9]*|double))\\([\\['\"]*(?:[-+.0-9]|(?i:nan|inf)).*"
                    + "|\\w+\\([\\['\"]*[-+]?[0-9]*\\.[0-9].*"
                    + "|(?:\\p{Lu}{3}|kr\\.?|Fr\\.|\\p{Lu}{1,2}\\p{Sc})\\h?-?[0-9][0-9.,']*[.,][0-9]+");

    private static final Pattern NAME = Pattern.compile(
            "(?s)[(\\[<]?[\\p{L}_\\uFFFD].*|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}( .*|T.*)?|[0-9]{4}[-Q].*");

    private CellText() {}

    static boolean isName(String text) {
        return NAME.matcher(text).matches()
                && !NO_VALUE.matcher(text).matches()
                && !WRAPPED_NUMBER.matcher(text).matches();
    }

    static boolean isErrorValue(String text) {
        return ERROR_VALUE.matcher(text).matches();
    }

    static boolean couldBeErrorValue(String text) {
        return LIKE_ERROR_VALUE.matcher(text).matches();
    }
}
