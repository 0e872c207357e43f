package dev.sengi.engine.shuffle;

/** How serialised keys compare: a {@link StockKey}, or any other order, which is then asked about every pair. */
public interface KeyOrder {
    /** Slots with a comparator of their own, so that each set of slots may be used by another thread. */
    KeySlots newSlots(int count);

    /** Whether an answer is known to follow from the two keys alone, and to leave no trace. */
    default boolean isPure() {
        return false;
    }
}
