package dev.sengi.jobs.wordcount;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Text eight bytes at a time, with the first byte lowest. */
final class Bytes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    static final long SPACES = ' ' * ONES;

    private Bytes() {}

    static long eightAt(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    static void putEight(byte[] bytes, int offset, long eight) {
        LONGS.set(bytes, offset, eight);
    }

    static boolean isAscii(long eight) {
        return (eight & HIGH_BITS) == 0;
    }

    /** The delimiters are those of {@code StringTokenizer}. */
    static boolean isDelimiter(byte value) {
        return value == ' ' || value == '\n' || value == '\t' || value == '\r' || value == '\f';
    }

    /** {@link #isDelimiter} of 64 bytes, one bit each. */
    static long delimitersAt(byte[] bytes, int offset) {
        long bits = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            long eight = eightAt(bytes, offset + i);
            long low = eight & ~HIGH_BITS;
            // A delimiter is above an odd number of these bounds.
            long odd =
                    above(low, 8) ^ above(low, 10) ^ above(low, 11) ^ above(low, 13) ^ above(low, 31) ^ above(low, 32);
            // The product has the eight high bits side by side in its top byte.
            bits |= (odd & ~eight & HIGH_BITS) * 0x0002040810204081L >>> 56 << i;
        }
        return bits;
    }

    /** Sets the high bit of each 7-bit byte that is above the bound. */
    private static long above(long low, int bound) {
        return low + (0x7f - bound) * ONES;
    }

    /** Spreads every bit of the value over the high bits of the result. */
    static long mix(long value) {
        long product = value * 0x9e3779b97f4a7c15L;
        return (product ^ product >>> 32) * 0xd6e8feb86659fd93L;
    }
}
