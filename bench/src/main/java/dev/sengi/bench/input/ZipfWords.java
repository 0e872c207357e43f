package dev.sengi.bench.input;

import java.io.IOException;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Prose-like text over a million made-up words. As in English, the frequent words are the short ones. */
final class ZipfWords {
    private static final int VOCABULARY_SIZE = 1_000_000;
    /** Each letter about as often as in English. */
    private static final String LETTERS =
            "eeeeeeeeeeeetttttttttaaaaaaaaooooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvkjxqz";

    private static final String[] VOCABULARY = vocabulary();

    private final SplittableRandom random;

    ZipfWords(long seed) {
        random = new SplittableRandom(seed);
    }

    /** A rank from 0 to {@code count - 1}. The k-th is drawn with a weight of ln((k + ½) / (k − ½)), close to 1 / k. */
    static int rank(SplittableRandom random, int count) {
        double position = Math.exp(random.nextDouble() * Math.log(2.0 * count + 1));
        return Math.min((int) ((position - 1) / 2), count - 1);
    }

    String word() {
        return VOCABULARY[rank(random, VOCABULARY_SIZE)];
    }

    /** Appends 8 to 16 words. */
    StringBuilder sentence(StringBuilder line) {
        line.append(word());
        for (int more = random.nextInt(7, 16); more > 0; more--) {
            line.append(' ').append(word());
        }
        return line;
    }

    /** Writes whole lines until there are {@code bytes} or a few more, and closes {@code lines}. */
    void fill(Lines lines, long bytes) throws IOException {
        try (lines) {
            while (lines.bytes() < bytes) {
                sentence(lines.line());
                lines.endLine();
            }
        }
    }

    private static String[] vocabulary() {
        Random random = new Random(1);
        Set<String> taken = new HashSet<>(2 * VOCABULARY_SIZE);
        String[] words = new String[VOCABULARY_SIZE];
        while (taken.size() < VOCABULARY_SIZE) {
            int rank = taken.size();
            // About 2 letters for the first words, 7 for the 10,000th and 9 for the last.
            double typicalLength = 1.8 + 0.52 * Math.log(rank + 1);
            char[] letters = new char[(int) Math.ceil(typicalLength * Math.exp(0.25 * random.nextGaussian()) - 0.4)];
            for (int i = 0; i < letters.length; i++) {
                letters[i] = LETTERS.charAt(random.nextInt(LETTERS.length()));
            }
            words[rank] = new String(letters);
            taken.add(words[rank]);
        }
        return words;
    }
}
