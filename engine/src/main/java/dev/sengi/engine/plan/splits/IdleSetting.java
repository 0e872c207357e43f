package dev.sengi.engine.plan.splits;

import org.jspecify.annotations.Nullable;

/**
 * A setting that was given and has no effect.
 *
 * @param instead what would work, if anything does
 */
public record IdleSetting(Given given, String why, @Nullable String instead) {
    /** Why, and what to use. */
    public String advice() {
        return instead == null ? why : why + "; use " + instead;
    }
}
