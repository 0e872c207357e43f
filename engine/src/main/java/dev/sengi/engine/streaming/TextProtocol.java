package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.util.UTF8ByteArrayUtils;

/** Streaming's default: a record is a line, which LF, CR or CR LF ends, and its key ends at the nth separator. */
final class TextProtocol implements Protocol {
    /** What a pipe holds on Linux, and so the most that one read returns. */
    private static final int READ_BYTES = 64 << 10;

    private static final int MAX_LINE_BYTES = 1 << 30;

    private final ScriptInput input;
    private final InputStream output;
    private final byte[] inputSeparator;
    private final byte[] outputSeparator;
    private final int keyFields;

    TextProtocol(Role role, Configuration conf, ScriptInput input, InputStream output) {
        this.input = input;
        this.output = output;
        this.inputSeparator = role.inputSeparator(conf);
        this.outputSeparator = role.outputSeparator(conf);
        this.keyFields = role.keyFields(conf);
    }

    @Override
    public void writeKey(Object key) throws IOException {
        write(key);
        if (inputSeparator.length == 1) {
            input.write(inputSeparator[0]);
        } else {
            input.write(inputSeparator);
        }
    }

    @Override
    public void writeValue(Object value) throws IOException {
        write(value);
        input.write('\n');
    }

    private void write(Object field) throws IOException {
        if (field instanceof Text text) {
            input.write(text.getBytes(), 0, text.getLength());
        } else if (field instanceof BytesWritable bytes) {
            input.write(bytes.getBytes(), 0, bytes.getLength());
        } else {
            input.write(field.toString().getBytes(UTF_8));
        }
    }

    @Override
    public void readAll(OutputCollector<Object, Object> records) throws IOException {
        Text key = new Text();
        Text value = new Text();
        byte[] buffer = new byte[READ_BYTES];
        int kept = 0;
        boolean afterReturn = false;
        for (int count; (count = output.read(buffer, kept, buffer.length - kept)) > 0; ) {
            int end = kept + count;
            int start = afterReturn && buffer[0] == '\n' ? 1 : 0;
            afterReturn = buffer[end - 1] == '\r';
            start = collectLines(buffer, start, Math.max(start, kept), end, key, value, records);
            kept = end - start;
            if (start > 0) {
                System.arraycopy(buffer, start, buffer, 0, kept);
            } else if (kept == MAX_LINE_BYTES) {
                throw new IOException("A script wrote a line of more than 1 GiB");
            } else if (kept == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * kept);
            }
        }
        if (kept > 0) {
            split(buffer, 0, kept, key, value);
            records.collect(key, value);
        }
    }

    /** Returns the start of the unfinished line. No line ends between {@code start} and {@code from}. */
    private int collectLines(
            byte[] bytes, int start, int from, int end, Text key, Text value, OutputCollector<Object, Object> records)
            throws IOException {
        int lineStart = start;
        for (int at = from; at < end; at++) {
            byte current = bytes[at];
            if (current == '\n' || current == '\r') {
                split(bytes, lineStart, at, key, value);
                records.collect(key, value);
                if (current == '\r' && at + 1 < end && bytes[at + 1] == '\n') {
                    at++;
                }
                lineStart = at + 1;
            }
        }
        return lineStart;
    }

    private void split(byte[] bytes, int start, int end, Text key, Text value) {
        int keyEnd = findSeparator(bytes, start, end);
        for (int field = 1; field < keyFields && keyEnd >= 0; field++) {
            keyEnd = findSeparator(bytes, keyEnd + outputSeparator.length, end);
        }
        int valueStart = keyEnd < 0 ? end : keyEnd + outputSeparator.length;
        key.set(bytes, start, (keyEnd < 0 ? end : keyEnd) - start);
        value.set(bytes, valueStart, end - valueStart);
    }

    private int findSeparator(byte[] bytes, int start, int end) {
        return outputSeparator.length == 1
                ? UTF8ByteArrayUtils.findByte(bytes, start, end, outputSeparator[0])
                : UTF8ByteArrayUtils.findBytes(bytes, start, end, outputSeparator);
    }
}
