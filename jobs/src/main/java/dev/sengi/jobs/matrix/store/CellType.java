package dev.sengi.jobs.matrix.store;

import java.nio.ByteBuffer;

/** How a binary file stores one cell. */
public enum CellType {
    FLOAT16(2),
    FLOAT32(4),
    FLOAT64(8),
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    UINT8(1),
    UINT16(2),
    UINT32(4),
    UINT64(8);

    private final int bytes;

    CellType(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    /** Reads {@code count} cells from the buffer's position, in its byte order. */
    void decode(ByteBuffer in, double[] values, int count) {
        if (this == FLOAT64) {
            in.asDoubleBuffer().get(values, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            values[i] = switch (this) {
                case FLOAT16 -> halfToDouble(in.getShort());
                case FLOAT32 -> in.getFloat();
                case FLOAT64 -> in.getDouble();
                case INT8 -> in.get();
                case INT16 -> in.getShort();
                case INT32 -> in.getInt();
                case INT64 -> in.getLong();
                case UINT8 -> Byte.toUnsignedInt(in.get());
                case UINT16 -> Short.toUnsignedInt(in.getShort());
                case UINT32 -> Integer.toUnsignedLong(in.getInt());
                case UINT64 -> unsignedToDouble(in.getLong());
            };
        }
    }

    /** IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
    private static double halfToDouble(short bits) {
        int exponent = bits >> 10 & 0x1f;
        int fraction = bits & 0x3ff;
        double size =
                switch (exponent) {
                    case 0 -> Math.scalb((double) fraction, -24);
                    case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
                    default -> Math.scalb((double) (0x400 | fraction), exponent - 25);
                };
        return bits < 0 ? -size : size;
    }

    private static double unsignedToDouble(long bits) {
        // Both halves are exact, so the sum rounds once.
        return (bits >>> 32) * 0x1p32 + (bits & 0xffffffffL);
    }
}
