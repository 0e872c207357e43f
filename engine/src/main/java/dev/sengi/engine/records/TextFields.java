package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.hadoop.io.Text;

/** The private fields of an exact {@link Text}. Only for the Hadoop that Sengi was built for, so not on a cluster. */
public final class TextFields {
    private static final VarHandle BYTES = field("bytes", byte[].class);
    private static final VarHandle LENGTH = field("length", int.class);
    private static final VarHandle CHARS = field("textLength", int.class);

    private TextFields() {}

    /** @param chars the length as a string; any negative number if that is not known */
    public static void setArray(Text text, byte[] bytes, int length, int chars) {
        BYTES.set(text, bytes);
        LENGTH.set(text, length);
        CHARS.set(text, chars);
    }

    /** As {@link #setArray} with a copy of these bytes. Only where the job cannot see which array the text has. */
    public static void refill(Text text, byte[] source, int from, int length, int chars) {
        byte[] bytes = text.getBytes();
        if (bytes.length - Bytes.COPY_SLACK < length) {
            bytes = new byte[length + Math.min(length / 2, 1 << 20) + 2 * Bytes.COPY_SLACK];
            BYTES.set(text, bytes);
        }
        Bytes.copy(source, from, bytes, 0, length);
        LENGTH.set(text, length);
        CHARS.set(text, chars);
    }

    /** Every method that changes a text sets this anew. */
    static int chars(Text text) {
        return (int) CHARS.get(text);
    }

    private static VarHandle field(String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup())
                    .findVarHandle(Text.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Text is not that of the Hadoop that Sengi was built for", e);
        }
    }
}
