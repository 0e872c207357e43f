package dev.sengi.conformance.random;

import java.util.Arrays;
import java.util.Random;

/** Random data, rich in the cases where sorts and hash tables go wrong. */
final class Awkward {
    /** Around the sizes of key prefixes and slots, and where a length takes a second and a third byte. */
    private static final int[] LENGTHS = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 15, 16, 17, 23, 24, 25, 127, 128, 256};

    /** Zero looks like padding, and the high ones are negative in Java and malformed in UTF-8. */
    private static final byte[] BYTES = {0, 0, 1, 'a', 'b', 0x7f, (byte) 0x80, (byte) 0xc3, (byte) 0xff};

    private static final double[] DOUBLES = {
        0.0,
        -0.0,
        1,
        -1,
        Double.NaN,
        Double.longBitsToDouble(0xfff8_0000_0000_0001L),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Float.MIN_VALUE,
        -Float.MAX_VALUE
    };

    private Awkward() {}

    /** A run of one byte, so that prefixes are shared, and then a few others. */
    static byte[] bytes(Random random) {
        byte[] bytes = new byte[LENGTHS[random.nextInt(LENGTHS.length)]];
        Arrays.fill(bytes, BYTES[random.nextInt(BYTES.length)]);
        for (int i = Math.max(0, bytes.length - random.nextInt(7)); i < bytes.length; i++) {
            bytes[i] = random.nextBoolean() ? BYTES[random.nextInt(BYTES.length)] : (byte) random.nextInt();
        }
        return bytes;
    }

    /** Of any magnitude, and often next to a power of two, which is where each narrower type ends. */
    static long number(Random random) {
        long magnitude = random.nextInt(3) == 0
                ? (1L << random.nextInt(64)) + random.nextInt(3) - 1
                : random.nextLong() >>> random.nextInt(64);
        return random.nextBoolean() ? magnitude : -magnitude;
    }

    static double real(Random random) {
        return random.nextInt(4) == 0
                ? DOUBLES[random.nextInt(DOUBLES.length)]
                : Math.scalb(random.nextGaussian(), random.nextInt(80) - 40);
    }

    static String mixedCase(Random random) {
        StringBuilder word = new StringBuilder();
        for (int i = random.nextInt(10); i > 0; i--) {
            word.append("aAbBcC_".charAt(random.nextInt(7)));
        }
        return word.toString();
    }
}
