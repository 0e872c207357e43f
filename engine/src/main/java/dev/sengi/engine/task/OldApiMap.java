package dev.sengi.engine.task;

import dev.sengi.engine.concurrent.BiasedLock;
import dev.sengi.engine.text.FastLineReader;
import java.io.IOException;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.NLineInputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A map in the old API, and the reader that its runner gets. A runner may read from several threads. */
final class OldApiMap<K, V> implements RecordReader<K, V>, MapInput.Reader {
    private final BiasedLock lock = new BiasedLock();
    private final MapInput input;
    private final RecordReader<K, V> records;
    private @Nullable K lastKey;

    private OldApiMap(MapInput input, RecordReader<K, V> records) {
        this.input = input;
        this.records = records;
    }

    @SuppressWarnings("unchecked")
    static <K, V, A, B> void run(MapTask task) throws IOException {
        JobConf conf = task.conf;
        InputSplit split = (InputSplit) task.readSplit();
        if (split instanceof FileSplit file) {
            conf.set(MRJobConfig.MAP_INPUT_FILE, file.getPath().toString());
            conf.setLong(MRJobConfig.MAP_INPUT_START, file.getStart());
            conf.setLong(MRJobConfig.MAP_INPUT_PATH, file.getLength());
        }
        task.reporter.setInputSplit(split);
        InputFormat<?, ?> format = conf.getInputFormat();
        InputSplit toRead = task.stretch != null && split instanceof FileSplit file
                ? new FileSplit(file.getPath(), task.stretch.start(), task.stretch.length(), (String[]) null)
                : split;
        OldApiMap<K, V> map = new OldApiMap<>(task.input, (RecordReader<K, V>) openReader(task, format, toRead));
        task.input.attach(map, format instanceof TextInputFormat || format instanceof NLineInputFormat);
        try (ClosedOnce reader = new ClosedOnce(map, task.input);
                Sink<A, B> sink = task.openOldApiSink()) {
            MapRunnable<K, V, A, B> runner = ReflectionUtils.newInstance(conf.getMapRunnerClass(), conf);
            sink.start();
            runner.run(map, sink, task.reporter);
            sink.finish();
            reader.close();
        }
    }

    private static RecordReader<?, ?> openReader(MapTask task, InputFormat<?, ?> format, InputSplit split)
            throws IOException {
        FastLineReader lines = null;
        if (format.getClass() == TextInputFormat.class && split instanceof FileSplit file) {
            lines = FastLineReader.open(task.conf, file, task.spareThread);
        }
        return lines != null ? lines : format.getRecordReader(split, task.conf, task.reporter);
    }

    @Override
    public boolean next(K key, V value) throws IOException {
        boolean asOwner = lock.lock();
        try {
            if (key != lastKey) {
                lastKey = key;
            }
            input.beforeRead();
            return input.afterRead(records.next(key, value));
        } finally {
            lock.unlock(asOwner);
        }
    }

    @Override
    public K createKey() {
        return records.createKey();
    }

    @Override
    public V createValue() {
        return records.createValue();
    }

    @Override
    public long getPos() throws IOException {
        return records.getPos();
    }

    @Override
    public float getProgress() throws IOException {
        return records.getProgress();
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    @Override
    public float readerProgress() throws IOException {
        return getProgress();
    }

    @Override
    public @Nullable Object readerKey() {
        return lastKey;
    }
}
