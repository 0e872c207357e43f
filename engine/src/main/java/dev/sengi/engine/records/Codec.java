package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.RecordBatch;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Serialization;
import org.jspecify.annotations.Nullable;

/** Turns objects of one class into the bytes that the job's serialization gives them, and back. For one thread. */
interface Codec<T> {
    /** Every call must pass the same batch, because Hadoop's serialisers are opened once. */
    void write(T object, RecordBatch batch) throws IOException;

    /** Returns {@code reuse} refilled, or a new object. */
    T read(@Nullable T reuse, byte[] bytes, int offset, int length) throws IOException;

    /** As {@link #read}, for the same bytes as last time. */
    default T readAgain(@Nullable T reuse, byte[] bytes, int offset, int length) throws IOException {
        return read(reuse, bytes, offset, length);
    }

    /** True only if the object is known to equal the one that was read last, as it was then. Cheaper than a read. */
    default boolean equalsLastRead(T object) {
        return false;
    }

    @SuppressWarnings("unchecked")
    static <T> Codec<T> of(Class<T> type, Configuration conf) throws IOException {
        Serialization<T> serialization = Serializations.of(type, conf);
        if (Serializations.isWritable(serialization)) {
            if (type == Text.class) {
                return (Codec<T>) new StockCodecs.OfText();
            }
            if (type == IntWritable.class) {
                return (Codec<T>) new StockCodecs.OfInt();
            }
            if (type == LongWritable.class) {
                return (Codec<T>) new StockCodecs.OfLong();
            }
        }
        return new SerializationCodec<>(type, serialization);
    }
}
