package dev.sengi.engine.shuffle;

import java.io.IOException;

/**
 * Numbered places for keys that are about to be compared. Loading a key apart from comparing it lets an order that
 * needs objects deserialise each key once.
 */
public interface KeySlots {
    /** The bytes must stay unchanged for as long as the slot is compared. */
    void load(int slot, byte[] bytes, int offset, int length) throws IOException;

    int compare(int slotA, int slotB);

    /** No slot will be compared before it is loaded again. */
    default void rest() {}

    /** Compares two serialised keys. */
    interface RawComparison {
        int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength);
    }

    static KeySlots raw(int count, RawComparison comparison) {
        byte[][] arrays = new byte[count][];
        int[] ranges = new int[2 * count];
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                // Skipping the usual, redundant store spares the collector's write barrier.
                if (arrays[slot] != bytes) {
                    arrays[slot] = bytes;
                }
                ranges[2 * slot] = offset;
                ranges[2 * slot + 1] = length;
            }

            @Override
            public int compare(int a, int b) {
                return comparison.compare(
                        arrays[a], ranges[2 * a], ranges[2 * a + 1], arrays[b], ranges[2 * b], ranges[2 * b + 1]);
            }
        };
    }
}
