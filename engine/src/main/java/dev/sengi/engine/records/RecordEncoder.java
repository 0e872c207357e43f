package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.RecordBatch;
import dev.sengi.engine.shuffle.RecordSink;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Serialises a job's intermediate records into a sink. */
final class RecordEncoder<K, V> {
    final Class<K> keyClass;
    final Class<V> valueClass;
    private final Codec<K> keys;
    private final Codec<V> values;

    @Nullable
    RecordWatcher watcher;

    @SuppressWarnings("unchecked")
    RecordEncoder(JobConf conf) throws IOException {
        keyClass = (Class<K>) conf.getMapOutputKeyClass();
        valueClass = (Class<V>) conf.getMapOutputValueClass();
        keys = Codec.of(keyClass, conf);
        values = Codec.of(valueClass, conf);
    }

    /** Returns the record's length in bytes. Every call's sink must have the same batch. */
    int write(K key, V value, int partition, RecordSink sink) throws IOException {
        RecordBatch batch = sink.batch();
        sink.beginRecord();
        keys.write(key, batch);
        batch.endKey();
        values.write(value, batch);
        if (watcher != null) {
            show(batch, partition, watcher);
        }
        return sink.endRecord(partition);
    }

    private static void show(RecordBatch batch, int partition, RecordWatcher watcher) {
        watcher.saw(partition, batch.bytes(), batch.keyOffset(), batch.valueOffset() - batch.keyOffset());
        watcher.saw(partition, batch.bytes(), batch.valueOffset(), batch.endOffset() - batch.valueOffset());
    }
}
