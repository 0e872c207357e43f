package dev.sengi.engine.plan;

import dev.sengi.engine.parallel.Terms;
import org.jspecify.annotations.Nullable;

/**
 * How the tasks of one phase are kept from disturbing each other.
 *
 * @param threads how many tasks may run at once
 * @param ahead null if each runs once and unchecked, on whichever worker is free
 * @param how in words
 * @param obstacle why they run one at a time although the user did not ask for that, as a clause; or null
 */
public record PhasePlan(
        int threads,
        @Nullable Terms ahead,
        String how,
        @Nullable String obstacle) {
    static PhasePlan sideBySide(int threads, String why) {
        return new PhasePlan(threads, null, "in parallel, " + why, null);
    }

    static PhasePlan inARow(String why) {
        return new PhasePlan(1, null, "one at a time: " + why, null);
    }

    static PhasePlan hinderedBy(String obstacle) {
        return new PhasePlan(1, null, "one at a time: " + obstacle, obstacle);
    }
}
