package dev.sengi.conformance.careless;

import java.util.List;

/**
 * A driver with its job classes, all inside the class {@code Main}, and its input.
 *
 * @param description its shape, and its idioms with their places
 * @param quiet whether all but one of its idioms are harmless, so that a good engine can work in parallel
 * @param plainConcatenation whether to join strings as before Java 9, which loads much faster
 */
record Program(
        long seed,
        String source,
        List<String> description,
        Input input,
        int jobs,
        int threads,
        boolean quiet,
        boolean mayFail,
        boolean plainConcatenation) {
    static String packageOf(long seed) {
        return "careless" + Long.toUnsignedString(seed);
    }

    String packageName() {
        return packageOf(seed);
    }
}
