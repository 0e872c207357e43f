package dev.sengi.engine.task;

import dev.sengi.engine.records.ShuffleCollector;
import dev.sengi.engine.shuffle.MapBuffer;
import dev.sengi.engine.text.FastLineReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/**
 * Runs one map in {@link Lanes}, each on a stretch of the split's lines. Their output is joined in order before the
 * combiner sees it, so it is that of one lane.
 */
final class MapLanes implements Closeable {
    /** A map of either API. */
    interface Work {
        void run(MapTask lane) throws Exception;
    }

    /** What makes a {@link MapTask} a lane. The bytes are those of the file. */
    record Stretch(long start, long length, ShuffleCollector<?, ?> collector) {}

    private final List<MapBuffer> buffers = new ArrayList<>();
    private final List<ShuffleCollector<?, ?>> collectors = new ArrayList<>();

    private MapLanes() {}

    /** Returns false, with nothing done, if the map has one lane or its split cannot be cut. */
    static boolean tryRun(MapTask task, int count, Work work) throws IOException {
        Object split = count > 1 ? task.readSplit() : null;
        if (split instanceof org.apache.hadoop.mapred.FileSplit old) {
            split = new FileSplit(old.getPath(), old.getStart(), old.getLength(), null);
        }
        if (!(split instanceof FileSplit file && FastLineReader.canCutAnywhere(task.conf, file.getPath()))) {
            return false;
        }
        try (MapLanes lanes = new MapLanes()) {
            lanes.run(task, file, count, work);
        }
        return true;
    }

    private void run(MapTask task, FileSplit split, int count, Work work) throws IOException {
        try (Lanes<Void> lanes = new Lanes<>(task, 0)) {
            for (int number = 0; number < count; number++) {
                long from = split.getLength() * number / count;
                long to = split.getLength() * (number + 1) / count;
                MapTask lane = task.newLane(number == 0 ? task.buffer : newBuffer(task));
                collectors.add(new ShuffleCollector<>(lane.scope, lane.buffer));
                lane.stretch = new Stretch(split.getStart() + from, to - from, collectors.get(number));
                lanes.start(lane, List.of(), unused -> work.run(lane));
            }
            lanes.next();
        }
        task.sortNanos = System.nanoTime();
        for (ShuffleCollector<?, ?> later : collectors.subList(1, count)) {
            collectors.get(0).append(later);
        }
        task.setOutput(collectors.get(0).finish());
    }

    private MapBuffer newBuffer(MapTask task) {
        buffers.add(task.buffer.newSibling());
        return buffers.get(buffers.size() - 1);
    }

    @Override
    public void close() throws IOException {
        buffers.forEach(MapBuffer::close);
        for (ShuffleCollector<?, ?> collector : collectors) {
            collector.close();
        }
    }
}
