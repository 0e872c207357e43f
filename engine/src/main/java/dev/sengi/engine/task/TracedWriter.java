package dev.sengi.engine.task;

import dev.sengi.engine.parallel.Trace;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/** Shows the trace of work ahead what goes to a record writer. */
final class TracedWriter implements LineBatcher.Writer {
    /** Their files depend on nothing but the records. A job's own writer has state that no note holds. */
    private static final Set<Class<?>> PLAIN_FORMATS = Set.of(
            TextOutputFormat.class,
            SequenceFileOutputFormat.class,
            org.apache.hadoop.mapred.TextOutputFormat.class,
            org.apache.hadoop.mapred.SequenceFileOutputFormat.class);

    private final LineBatcher.Writer writer;
    private final Trace trace;
    private final DataOutputBuffer bytes = new DataOutputBuffer();

    private TracedWriter(LineBatcher.Writer writer, Trace trace) {
        this.writer = writer;
        this.trace = trace;
    }

    static LineBatcher.Writer around(LineBatcher.Writer writer, Class<?> format, @Nullable Trace trace) {
        if (trace != null && !PLAIN_FORMATS.contains(format)) {
            trace.end();
        }
        return trace == null || !trace.isOn() ? writer : new TracedWriter(writer, trace);
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object value) throws IOException, InterruptedException {
        if (trace.isOn()) {
            add(key);
            add(value);
        }
        writer.write(key, value);
    }

    /** The job's own classes would have to be asked for their bytes once more than on Hadoop. */
    private void add(@Nullable Object field) throws IOException {
        String type = field == null ? "" : field.getClass().getName();
        bytes.reset();
        if (field instanceof Text text && (type.equals(Text.class.getName()) || type.startsWith("dev.sengi.engine."))) {
            bytes.write(text.getBytes(), 0, text.getLength());
        } else if (field instanceof WritableComparable<?> stock
                && field.getClass().getPackage() == Text.class.getPackage()) {
            stock.write(bytes);
        } else if (field != null) {
            trace.end();
        }
        trace.add(type.hashCode(), bytes.getData(), 0, bytes.getLength());
    }
}
