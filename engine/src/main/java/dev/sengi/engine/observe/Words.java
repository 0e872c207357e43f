package dev.sengi.engine.observe;

/** Numbers in messages. */
public final class Words {
    private Words() {}

    /** With commas between thousands, in any locale. Not by NumberFormat, whose locale data is slow to load. */
    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String maps(long count) {
        return count(count, "map");
    }
}
