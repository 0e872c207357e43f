package dev.sengi.conformance.sample;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.SequenceFile;

/** Makes sequence files in memory. */
public final class SequenceFiles {
    private static final Configuration CONF = new Configuration();

    private SequenceFiles() {}

    public static byte[] of(Class<?> keyClass, Class<?> valueClass, Iterable<? extends Map.Entry<?, ?>> records)
            throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                CONF,
                SequenceFile.Writer.stream(new FSDataOutputStream(bytes, null)),
                SequenceFile.Writer.keyClass(keyClass),
                SequenceFile.Writer.valueClass(valueClass),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
            for (Map.Entry<?, ?> record : records) {
                writer.append(record.getKey(), record.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
