package dev.sengi.conformance.careless;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. Unlike those of {@link java.util.Random}, the first ones of neighbouring seeds are unrelated. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
