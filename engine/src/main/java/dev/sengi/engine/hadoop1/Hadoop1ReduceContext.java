package dev.sengi.engine.hadoop1;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;

/** A {@code Reducer.Context} with the constructor that it had in Hadoop 1. */
public class Hadoop1ReduceContext<K, V, L, W> extends WrappedReducer<K, V, L, W>.Context {
    public Hadoop1ReduceContext(
            Reducer<K, V, L, W> outer,
            Configuration conf,
            TaskAttemptID attempt,
            RawKeyValueIterator input,
            Counter keyCounter,
            Counter valueCounter,
            RecordWriter<L, W> writer,
            OutputCommitter committer,
            StatusReporter reporter,
            RawComparator<K> grouping,
            Class<K> keyClass,
            Class<V> valueClass)
            throws IOException, InterruptedException {
        new WrappedReducer<K, V, L, W>()
                .super(new ReduceContextImpl<>(
                        conf,
                        attempt,
                        input,
                        keyCounter,
                        valueCounter,
                        writer,
                        committer,
                        reporter,
                        grouping,
                        keyClass,
                        valueClass));
    }
}
