package dev.sengi.engine.task;

import dev.sengi.engine.concurrent.Pipeline;
import dev.sengi.engine.shuffle.PartitionReader;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.Text;

/** Runs one reducer in {@link Lanes}, which take key ranges in turn. Their lines are written in the order of the keys. */
final class ReduceLanes {
    private static final int MIN_BATCHES = 4;

    private static final class Batch {
        Text lines = new Text();
        boolean hasLines;
    }

    private ReduceLanes() {}

    static void run(ReduceTask task, PartitionReader.Cut cut, FormatSink<?, ?> sink, ReduceTask.Work work)
            throws IOException, InterruptedException {
        try (Lanes<Batch> lanes = new Lanes<>(task, cut.ranges())) {
            for (PartitionReader.Share share : cut.shares()) {
                List<Batch> ring = new ArrayList<>();
                while (ring.size() < MIN_BATCHES + 2 * cut.usualBytes() / LineBatcher.BATCH_BYTES) {
                    ring.add(new Batch());
                }
                ReduceTask lane = task.newLane();
                lanes.start(lane, ring, pipeline -> runLane(lane, share, pipeline, work));
            }
            for (Batch batch = lanes.next(); batch != null; batch = lanes.next()) {
                if (batch.hasLines) {
                    sink.writeBatch(batch.lines);
                }
            }
            for (Task lane : lanes.all()) {
                task.largestGroups.addAll(lane.largestGroups);
            }
        }
    }

    private static void runLane(
            ReduceTask lane, PartitionReader.Share share, Pipeline<Batch> pipeline, ReduceTask.Work work)
            throws IOException, InterruptedException {
        FormatSink<Object, Object> sink =
                FormatSink.ofBatches(lane, (lines, none) -> publish((Text) Objects.requireNonNull(lines), pipeline));
        PartitionReader.Share laterRanges = () -> {
            sink.flush();
            pipeline.endPiece();
            return share.nextRange();
        };
        work.run(lane, new ReduceTask.Input(Objects.requireNonNull(share.nextRange()), laterRanges), () -> sink);
    }

    /** A batch with a very long line takes as many places in the ring as its size calls for. */
    private static void publish(Text lines, Pipeline<Batch> pipeline) throws IOException {
        for (int place = 0; place < Math.max(1, lines.getLength() / LineBatcher.BATCH_BYTES); place++) {
            Batch batch = pipeline.claim();
            if (batch.lines.getBytes().length > 2 * LineBatcher.BATCH_BYTES) {
                batch.lines = new Text();
            }
            batch.hasLines = place == 0;
            if (batch.hasLines) {
                batch.lines.set(lines.getBytes(), 0, lines.getLength());
            }
            pipeline.publish();
        }
    }
}
