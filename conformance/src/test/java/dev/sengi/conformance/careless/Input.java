package dev.sengi.conformance.careless;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/**
 * Rows such as {@code -,17,w12x,433,81.25,2004-03-09 11:02:45,tail}: a mark, an id that counts through all files, a
 * word, two numbers, a date and some letters. A few are rare, and marked with {@code !}.
 *
 * @param files each is smaller than the one before, so that maps meet the ids in order
 */
record Input(List<String> files, int firstRareId) {
    private static final List<String> LETTERS = List.of("a", "a", "b", "e", "k", "o", "t", "1", " z", "\u00e9");

    static Input draw(Dice dice, int rows, int words) {
        int fileCount = dice.percent(45) ? 1 : dice.between(2, 6);
        TreeSet<Integer> rareIds = new TreeSet<>();
        int earliest = dice.percent(85) ? rows / 4 : 1;
        for (int i = dice.between(1, 4); i > 0; i--) {
            rareIds.add(dice.between(earliest, rows));
        }
        String lineEnd = dice.percent(10) ? "\r\n" : "\n";
        List<String> lines = new ArrayList<>();
        for (int id = 1; id <= rows; id++) {
            lines.add(row(dice, id, words, rareIds.contains(id)) + lineEnd);
        }
        List<String> files = cut(lines, fileCount);
        if (fileCount > 1 && dice.percent(5)) {
            files.add("");
        }
        return new Input(files, rareIds.first());
    }

    private static String row(Dice dice, int id, int words, boolean rare) {
        StringBuilder tail = new StringBuilder("t");
        for (int i = dice.between(0, rare ? 40 : 12); i > 0; i--) {
            tail.append(dice.oneOf(LETTERS));
        }
        int word = dice.between(1, words);
        return String.join(
                ",",
                rare ? "!" : "-",
                Integer.toString(id),
                "w" + word + "x".repeat(1 + word % 4),
                Integer.toString(dice.between(0, 999)),
                Double.toString(dice.between(0, 20_000) / 100.0),
                String.format(
                        Locale.ROOT,
                        "%d-0%d-%d 12:%d:00",
                        dice.between(1995, 2020),
                        dice.between(1, 9),
                        dice.between(10, 28),
                        dice.between(10, 59)),
                tail);
    }

    /** From the last file to the first, each takes its share of the rows, and more until it is the largest so far. */
    private static List<String> cut(List<String> lines, int fileCount) {
        List<String> files = new ArrayList<>();
        int share = lines.size() * 3 / 4 / fileCount;
        int leastBytes = 0;
        int end = lines.size();
        while (end > 0) {
            int start = end;
            int bytes = 0;
            while (start > 0 && (end - start < share || bytes <= leastBytes || files.size() == fileCount - 1)) {
                bytes += byteCount(lines.get(--start));
            }
            String file = String.join("", lines.subList(start, end));
            if (bytes <= leastBytes) {
                file += files.remove(0);
            }
            files.add(0, file);
            leastBytes = bytes;
            end = start;
        }
        return files;
    }

    private static int byteCount(String line) {
        return line.getBytes(UTF_8).length;
    }
}
