package dev.sengi.engine.classes.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.apache.hadoop.io.Text;

/**
 * What rewritten code calls in place of {@link Text}'s conversions, which go through charset coders. Each method leaves
 * exactly what Hadoop's would, down to the size of the array behind {@link Text#getBytes}. Subclasses of {@code Text}
 * get their own methods called.
 */
public final class TextCalls {
    private static final VarHandle BYTES = field("bytes", byte[].class);
    private static final VarHandle LENGTH = field("length", int.class);
    private static final VarHandle TEXT_LENGTH = field("textLength", int.class);

    private TextCalls() {}

    public static String toString(Text text) {
        return text.getClass() == Text.class
                ? new String(text.getBytes(), 0, text.getLength(), UTF_8)
                : text.toString();
    }

    public static void set(Text text, String string) {
        if (text.getClass() != Text.class) {
            text.set(string);
            return;
        }
        byte[] utf8 = string.getBytes(UTF_8);
        int capacity = (int) (string.length() * 1.1f);
        while (capacity < utf8.length) {
            capacity = (int) Math.min(2L * capacity + 1, Integer.MAX_VALUE);
        }
        BYTES.set(text, capacity == utf8.length ? utf8 : Arrays.copyOf(utf8, capacity));
        LENGTH.set(text, utf8.length);
        TEXT_LENGTH.set(text, string.length());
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
