package dev.sengi.engine.hadoop1;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;

/** A {@code Mapper.Context} with the constructor that it had in Hadoop 1. */
public class Hadoop1MapContext<K, V, L, W> extends WrappedMapper<K, V, L, W>.Context {
    public Hadoop1MapContext(
            Mapper<K, V, L, W> outer,
            Configuration conf,
            TaskAttemptID attempt,
            RecordReader<K, V> reader,
            RecordWriter<L, W> writer,
            OutputCommitter committer,
            StatusReporter reporter,
            InputSplit split) {
        new WrappedMapper<K, V, L, W>()
                .super(new MapContextImpl<>(conf, attempt, reader, writer, committer, reporter, split));
    }
}
