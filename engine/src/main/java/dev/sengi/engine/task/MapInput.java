package dev.sengi.engine.task;

import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.records.Tally;
import dev.sengi.engine.records.TaskScope;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * How far a map has read. Hadoop asks the reader for its progress after every record; here it is asked only when
 * somebody wants to know, and only by the thread that reads, as readers are not thread-safe.
 */
final class MapInput {
    /** What is needed of a reader of either API. */
    interface Reader {
        float readerProgress() throws IOException, InterruptedException;

        /** The current record's key, if there is one. */
        @Nullable
        Object readerKey() throws IOException, InterruptedException;
    }

    private final TaskScope task;
    private final Tally records;
    private @Nullable Reader reader;
    private @Nullable String finalKey;
    private boolean detached;
    private boolean keyIsOffset;
    private boolean onRecord;
    private boolean inReader;
    private boolean ended;
    private @Nullable Thread readingThread;
    private volatile boolean progressWanted;
    private volatile float progress;

    MapInput(TaskScope task) {
        this.task = task;
        this.records = task.tally(TaskCounter.MAP_INPUT_RECORDS);
    }

    void attach(Reader opened, boolean keysAreOffsets) {
        reader = opened;
        keyIsOffset = keysAreOffsets;
        readingThread = Thread.currentThread();
    }

    void beforeRead() throws IOException {
        task.checkCancelled();
        if (progressWanted) {
            progressWanted = false;
            refreshProgress();
        }
        inReader = true;
    }

    boolean afterRead(boolean found) {
        inReader = false;
        onRecord = found;
        if (found) {
            records.increment(1);
        } else {
            refreshProgress();
            ended = true;
        }
        return found;
    }

    float progress() {
        progressWanted = true;
        return progress;
    }

    float freshProgress() {
        if (Thread.currentThread() == readingThread && onRecord && !inReader) {
            refreshProgress();
        }
        return progress();
    }

    /** Notes where the reader stands, before it is closed. */
    void detach() {
        try {
            Object key = onRecord && !inReader && reader != null ? reader.readerKey() : null;
            keyIsOffset &= key instanceof LongWritable;
            finalKey = keyIsOffset ? String.valueOf(key) : Excerpt.of(key);
        } catch (IOException | InterruptedException | RuntimeException e) {
            finalKey = null;
        }
        detached = true;
        reader = null;
    }

    @Nullable
    String describePosition() {
        long count = records.getValue();
        if (!detached || !(inReader || onRecord)) {
            return detached && ended ? "after the last record" : null;
        }
        if (inReader) {
            return "while reading record " + (count + 1);
        }
        String record = "record " + count + " of the split";
        if (finalKey == null) {
            return record;
        }
        return keyIsOffset ? "byte offset " + finalKey + " (" + record + ")" : record + ", key " + finalKey;
    }

    private void refreshProgress() {
        try {
            float reported = reader == null || ended ? progress : reader.readerProgress();
            progress = reported >= 0 ? Math.min(1, reported) : 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            progress = 0;
        }
    }
}
