package dev.sengi.engine.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes several bytes at once. Numbers are big-endian, as Hadoop's; a word is eight bytes, first lowest. */
public final class Bytes {
    public static final int COPY_SLACK = 2 * Long.BYTES;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private Bytes() {}

    /** Faster than {@link System#arraycopy} for a few bytes. The target needs {@link #COPY_SLACK}, which is spoilt. */
    public static void copy(byte[] source, int from, byte[] target, int to, int length) {
        if (length <= COPY_SLACK && from <= source.length - COPY_SLACK) {
            putWord(target, to, word(source, from));
            putWord(target, to + Long.BYTES, word(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }

    public static long word(byte[] bytes, int offset) {
        return (long) WORD.get(bytes, offset);
    }

    public static void putWord(byte[] bytes, int offset, long word) {
        WORD.set(bytes, offset, word);
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static long getLong(byte[] bytes, int offset) {
        return Long.reverseBytes(word(bytes, offset));
    }

    /** Selects a word's first {@code count} bytes, from 0 to 8. Two shifts, because Java's shift by 64 is none. */
    public static long mask(int count) {
        return ~(-1L << (count * 4) << (count * 4));
    }

    /** The smaller of {@code count} and 8. The compiler makes a branch of {@code Math.min}, and keys mispredict it. */
    public static int atMostWord(int count) {
        int over = count - Long.BYTES;
        return Long.BYTES + (over & over >> 31);
    }

    /** Up to eight bytes as a word, padded with zeros. */
    public static long paddedWord(byte[] bytes, int offset, int count) {
        if (offset <= bytes.length - Long.BYTES) {
            return word(bytes, offset) & mask(count);
        }
        long word = 0;
        for (int i = 0; i < count; i++) {
            word |= (bytes[offset + i] & 0xffL) << (8 * i);
        }
        return word;
    }

    /** Several times faster than {@link Arrays#equals} on the short ranges that most keys are. */
    public static boolean equal(byte[] a, int aOffset, byte[] b, int bOffset, int length) {
        if (length <= Long.BYTES) {
            return paddedWord(a, aOffset, length) == paddedWord(b, bOffset, length);
        }
        int last = length - Long.BYTES;
        return word(a, aOffset + last) == word(b, bOffset + last)
                && word(a, aOffset) == word(b, bOffset)
                && (last <= Long.BYTES || Arrays.equals(a, aOffset, aOffset + last, b, bOffset, bOffset + last));
    }
}
