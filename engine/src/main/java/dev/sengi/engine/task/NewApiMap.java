package dev.sengi.engine.task;

import dev.sengi.engine.text.FastLineReader;
import dev.sengi.engine.text.NewApiLineReader;
import java.io.IOException;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** A map in the new API, and the context that its mapper gets. */
final class NewApiMap<K, V, A, B> extends MapContextImpl<K, V, A, B> implements MapInput.Reader {
    private final MapInput input;
    private final RecordReader<K, V> records;
    private final Sink<A, B> sink;

    private NewApiMap(
            MapTask task, RecordReader<K, V> records, Sink<A, B> sink, OutputCommitter committer, InputSplit split) {
        super(task.conf, task.id, records, sink, committer, task.reporter, split);
        this.input = task.input;
        this.records = records;
        this.sink = sink;
    }

    @SuppressWarnings("unchecked")
    static <K, V, A, B> void run(MapTask task, OutputFormat<?, ?> outputFormat, OutputCommitter committer)
            throws IOException, InterruptedException, ClassNotFoundException {
        TaskAttemptContext context = task.newApiContext();
        Mapper<K, V, A, B> mapper =
                (Mapper<K, V, A, B>) ReflectionUtils.newInstance(context.getMapperClass(), task.conf);
        InputFormat<?, ?> format = ReflectionUtils.newInstance(context.getInputFormatClass(), task.conf);
        InputSplit split = (InputSplit) task.readSplit();
        InputSplit toRead = task.stretch != null && split instanceof FileSplit file
                ? new FileSplit(file.getPath(), task.stretch.start(), task.stretch.length(), null)
                : split;
        RecordReader<K, V> records = (RecordReader<K, V>) openReader(task, format, toRead, context);
        try (ClosedOnce reader = new ClosedOnce(records, task.input);
                Sink<A, B> sink = task.openNewApiSink(outputFormat, context)) {
            sink.start();
            NewApiMap<K, V, A, B> map = new NewApiMap<>(task, records, sink, committer, split);
            Mapper<K, V, A, B>.Context mapperContext = new WrappedMapper<K, V, A, B>().getMapContext(map);
            records.initialize(toRead, mapperContext);
            task.input.attach(map, format instanceof TextInputFormat || format instanceof NLineInputFormat);
            mapper.run(mapperContext);
            reader.close();
            sink.finish();
        }
    }

    private static RecordReader<?, ?> openReader(
            MapTask task, InputFormat<?, ?> format, InputSplit split, TaskAttemptContext context)
            throws IOException, InterruptedException {
        FastLineReader lines = format.getClass() == TextInputFormat.class && split instanceof FileSplit file
                ? FastLineReader.open(task.conf, file, task.spareThread)
                : null;
        return lines != null ? new NewApiLineReader(lines) : format.createRecordReader(split, context);
    }

    @Override
    public boolean nextKeyValue() throws IOException, InterruptedException {
        input.beforeRead();
        return input.afterRead(records.nextKeyValue());
    }

    /** The inherited method also serves reducers, which would make the compiler expect several kinds of writer. */
    @Override
    public void write(A key, B value) throws IOException, InterruptedException {
        sink.write(key, value);
    }

    @Override
    public float readerProgress() throws IOException, InterruptedException {
        return records.getProgress();
    }

    @Override
    public Object readerKey() throws IOException, InterruptedException {
        return records.getCurrentKey();
    }
}
