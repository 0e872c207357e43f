package dev.sengi.engine.records;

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

    private static VarHandle field(String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(Text.class, MethodHandles.lookup())
                    .findVarHandle(Text.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Text is not that of the Hadoop that Sengi was built for", e);
        }
    }
}
