package dev.sengi.jobs.matrix.format;

import com.fasterxml.jackson.core.io.NumberInput;

/** Reads numbers as people and their tools spell them, and tells how the last one was spelled. */
final class NumberText {
    /** The exact decimal form of any double is shorter. */
    private static final int MAX_CHARS = 1100;

    private static final char MINUS_SIGN = '\u2212';
    private static final int GROUP_DIGITS = 3;

    private final char[] plain = new char[MAX_CHARS];

    double value;

    /** Nothing but a sign and digits. */
    boolean whole;

    /** The point or comma, or 0. */
    char mark;

    /** Whether the mark could also set off thousands, as in 1,234. */
    boolean couldBeGrouped;

    /** Returns false if the text, which is not empty, is no number. */
    boolean parse(char[] text, int start, int end) {
        if (end - start > MAX_CHARS) {
            return false;
        }
        int digitsAt = afterSign(text, start, end);
        int markAt = afterDigits(text, digitsAt, end);
        mark = markAt < end && (text[markAt] == '.' || text[markAt] == ',') ? text[markAt] : 0;
        int exponentAt = mark == 0 ? markAt : afterDigits(text, markAt + 1, end);
        boolean negative = digitsAt > start && text[start] != '+';
        whole = false;
        couldBeGrouped = false;
        if (exponentAt - digitsAt == (mark == 0 ? 0 : 1)) {
            return parseWord(new String(text, digitsAt, end - digitsAt), negative);
        }
        System.arraycopy(text, digitsAt, plain, 0, end - digitsAt);
        if (mark != 0) {
            plain[markAt - digitsAt] = '.';
        }
        if (exponentAt < end) {
            int powerAt = afterSign(text, exponentAt + 1, end);
            // Fortran writes D for the exponent of a double.
            if ("eEdD".indexOf(text[exponentAt]) < 0
                    || powerAt == end
                    || afterDigits(text, powerAt, end) < end
                    || text[exponentAt + 1] == MINUS_SIGN) {
                return false;
            }
            plain[exponentAt - digitsAt] = 'e';
        } else {
            whole = mark == 0;
            couldBeGrouped = end - markAt == 1 + GROUP_DIGITS
                    && markAt > digitsAt
                    && markAt - digitsAt <= GROUP_DIGITS
                    && text[digitsAt] != '0';
        }
        // Correctly rounded, as the JDK's parser is, and several times faster.
        double size = NumberInput.parseDouble(plain, 0, end - digitsAt, true);
        value = negative ? -size : size;
        return true;
    }

    private boolean parseWord(String word, boolean negative) {
        if (word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity")) {
            value = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return true;
        }
        value = Double.NaN;
        return word.equalsIgnoreCase("nan");
    }

    private static int afterSign(char[] text, int at, int end) {
        return at < end && (text[at] == '-' || text[at] == '+' || text[at] == MINUS_SIGN) ? at + 1 : at;
    }

    private static int afterDigits(char[] text, int from, int end) {
        int at = from;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }
}
