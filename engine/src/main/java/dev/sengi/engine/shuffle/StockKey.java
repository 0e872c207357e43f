package dev.sengi.engine.shuffle;

import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/**
 * The orders of Hadoop's own key classes under their stock comparators. For these, and only these, equal bytes and
 * equal keys coincide, and the order can be had from prefixes: numbers that compare, unsigned, as the keys do.
 *
 * <p>A number's prefix is all of it. A string's prefix at depth {@code d} is its bytes {@code 7d} to {@code 7d + 6},
 * padded with zeros, and then how many bytes remain from {@code 7d}, capped at 8.
 */
public enum StockKey implements KeyOrder {
    /** A variable-length count, then bytes. */
    TEXT,
    /** A four-byte count, then bytes. */
    BYTES,
    /** Any key's bytes as they are. No job's order, but often close to it. */
    UNFRAMED,
    /** Big-endian two's complement of up to eight bytes. Booleans and the empty key fit too. */
    SIGNED,
    SIGNED_DESCENDING,
    VARIABLE_LENGTH,
    /** A float or double in the order of {@link Double#compare}. */
    FLOATING;

    private static final int STRING_STEP = 7;

    long prefix(byte[] bytes, int offset, int length, int depth) {
        if (isString()) {
            int skipped = headerLength(bytes, offset) + depth * STRING_STEP;
            int remaining = Bytes.atMostWord(length - skipped);
            return (leftAligned(bytes, offset + skipped, remaining) & ~0xffL) | remaining;
        }
        if (this == VARIABLE_LENGTH) {
            return variableLength(bytes, offset, length) ^ Long.MIN_VALUE;
        }
        long bits = leftAligned(bytes, offset, length);
        if (this == FLOATING) {
            return bits ^ (bits >> 63 | Long.MIN_VALUE);
        }
        return bits ^ (this == SIGNED ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    /** Whether two keys that agree up to and including this prefix are equal. */
    boolean endsKey(long prefix) {
        return !isString() || (prefix & 0xff) <= STRING_STEP;
    }

    @Override
    public KeySlots newSlots(int count) {
        return KeySlots.raw(count, this::compare);
    }

    @Override
    public boolean isPure() {
        return true;
    }

    private int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        if (!isString()) {
            return Long.compareUnsigned(prefix(a, aOffset, aLength, 0), prefix(b, bOffset, bLength, 0));
        }
        int aStart = aOffset + headerLength(a, aOffset);
        int bStart = bOffset + headerLength(b, bOffset);
        return Arrays.compareUnsigned(a, aStart, aOffset + aLength, b, bStart, bOffset + bLength);
    }

    private boolean isString() {
        return this == TEXT || this == BYTES || this == UNFRAMED;
    }

    private int headerLength(byte[] bytes, int offset) {
        return this == TEXT ? WritableUtils.decodeVIntSize(bytes[offset]) : this == BYTES ? Integer.BYTES : 0;
    }

    private static long leftAligned(byte[] bytes, int offset, int count) {
        return Long.reverseBytes(Bytes.paddedWord(bytes, offset, count));
    }

    private static long variableLength(byte[] bytes, int offset, int length) {
        if (length == 1) {
            return bytes[offset];
        }
        long magnitude = leftAligned(bytes, offset + 1, length - 1) >>> (8 * (Long.BYTES + 1 - length));
        return WritableUtils.isNegativeVInt(bytes[offset]) ? ~magnitude : magnitude;
    }
}
