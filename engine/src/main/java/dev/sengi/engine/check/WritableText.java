package dev.sengi.engine.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serialised objects of one class as text, so that the numbers in them can be compared as numbers. The text is what the
 * object writes to a {@link DataOutput}: many have no {@code toString}, or one that leaves fields out.
 */
final class WritableText {
    private final Class<?> type;
    private final Configuration conf;
    private final DataInputBuffer in = new DataInputBuffer();
    private final List<String> fields = new ArrayList<>();
    private final DataOutput recorder = (DataOutput) Proxy.newProxyInstance(
            WritableText.class.getClassLoader(), new Class<?>[] {DataOutput.class}, (self, method, arguments) -> {
                record(arguments);
                return null;
            });

    WritableText(Class<?> type, Configuration conf) {
        this.type = type;
        this.conf = conf;
    }

    String of(DataOutputBuffer serialised) {
        in.reset(serialised.getData(), serialised.getLength());
        Writable object = read();
        if (object instanceof Text text) {
            return new String(text.getBytes(), 0, text.getLength(), ISO_8859_1);
        }
        return object != null && tryRecord(object)
                ? String.join(" ", fields)
                : new String(serialised.getData(), 0, serialised.getLength(), ISO_8859_1);
    }

    /** A new object each time, since many add to what they hold. Null for a class that can only be written. */
    private @Nullable Writable read() {
        try {
            Writable object = (Writable) ReflectionUtils.newInstance(type, conf);
            object.readFields(in);
            return in.available() == 0 ? object : null;
        } catch (IOException | RuntimeException unreadable) {
            return null;
        }
    }

    private boolean tryRecord(Writable object) {
        fields.clear();
        try {
            object.write(recorder);
            return true;
        } catch (IOException | RuntimeException needsRealStream) {
            return false;
        }
    }

    private void record(Object[] arguments) {
        if (!(arguments[0] instanceof byte[] bytes)) {
            fields.add(arguments[0].toString());
            return;
        }
        int offset = arguments.length == 1 ? 0 : (Integer) arguments[1];
        int length = arguments.length == 1 ? bytes.length : (Integer) arguments[2];
        // The length of a text changes with the rounding of a number in it.
        if (!fields.isEmpty() && fields.get(fields.size() - 1).equals(Integer.toString(length))) {
            fields.remove(fields.size() - 1);
        }
        fields.add(new String(bytes, offset, length, ISO_8859_1));
    }
}
