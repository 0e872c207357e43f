package dev.sengi.engine.text;

import org.jspecify.annotations.Nullable;

/** A reader of the new API that can be told which objects to refill. */
public interface Refilling {
    /** Null, as before the first record, lets it make its own. */
    void refill(@Nullable Object key, @Nullable Object value);
}
