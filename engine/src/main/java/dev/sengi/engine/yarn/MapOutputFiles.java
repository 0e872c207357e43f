package dev.sengi.engine.yarn;

import dev.sengi.engine.records.Tallies;
import dev.sengi.engine.records.Tally;
import dev.sengi.engine.shuffle.RecordCursor;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The data file and index from which Hadoop serves a map's output to the reducers.
 *
 * <p>{@link IFile.Writer} frames, compresses and checksums each segment. The records are laid out here, a chunk at a
 * time, because it would send each one through all of its streams in four pieces.
 */
final class MapOutputFiles implements Closeable {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int MAX_LENGTH_BYTES = 5;

    /** The node manager, which serves the files, is in the task's group but may be another user. */
    private static final FsPermission SERVED = new FsPermission((short) 0640);

    private final JobConf conf;
    private final FileSystem disk;
    private final @Nullable CompressionCodec codec;
    private final Path dataPath;
    private final Path indexPath;
    private final FSDataOutputStream data;
    private final SpillRecord index;
    private final Tally records;
    private final Tally storedBytes;
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private int used;

    MapOutputFiles(JobConf conf, MapOutputFile names, long expectedBytes, Tallies tallies) throws IOException {
        this.conf = conf;
        int partitions = conf.getNumReduceTasks();
        disk = FileSystem.getLocal(conf).getRaw();
        codec = conf.getCompressMapOutput()
                ? ReflectionUtils.newInstance(conf.getMapOutputCompressorClass(DefaultCodec.class), conf)
                : null;
        dataPath = names.getOutputFileForWrite(expectedBytes);
        indexPath = names.getOutputIndexFileForWrite((long) partitions * MapTask.MAP_OUTPUT_INDEX_RECORD_LENGTH);
        index = new SpillRecord(partitions);
        records = tallies.get(TaskCounter.SPILLED_RECORDS);
        storedBytes = tallies.get(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES);
        data = disk.create(dataPath, true, CHUNK_BYTES);
    }

    /** Call for every partition in order, also for empty ones. */
    void writeSegment(int partition, RecordCursor cursor) throws IOException {
        long start = data.getPos();
        IFile.Writer<Object, Object> segment = new IFile.Writer<>(conf, data, null, null, codec, null);
        while (cursor.next()) {
            for (int copy = cursor.copies(); copy > 0; copy--) {
                append(cursor, segment);
                records.increment(1);
            }
        }
        sendChunk(segment);
        segment.close();
        index.putIndex(new IndexRecord(start, segment.getRawLength(), segment.getCompressedLength()), partition);
    }

    void finish() throws IOException {
        storedBytes.increment(data.getPos());
        data.close();
        index.writeToFile(indexPath, conf);
        if (!SERVED.equals(SERVED.applyUMask(FsPermission.getUMask(conf)))) {
            disk.setPermission(dataPath, SERVED);
            disk.setPermission(indexPath, SERVED);
        }
    }

    @Override
    public void close() throws IOException {
        data.close();
    }

    private void append(RecordCursor record, IFile.Writer<?, ?> segment) throws IOException {
        if (used > CHUNK_BYTES - 2 * MAX_LENGTH_BYTES) {
            sendChunk(segment);
        }
        putLength(record.keyLength());
        putLength(record.valueLength());
        put(record.bytes(), record.keyOffset(), record.keyLength(), segment);
        put(record.bytes(), record.valueOffset(), record.valueLength(), segment);
    }

    /** Hadoop's VInt: up to 127 as itself; otherwise -112 less the count of bytes, and then those, highest first. */
    private void putLength(int length) {
        if (length <= Byte.MAX_VALUE) {
            chunk[used++] = (byte) length;
            return;
        }
        int count = Integer.BYTES - Integer.numberOfLeadingZeros(length) / Byte.SIZE;
        chunk[used++] = (byte) (-112 - count);
        while (count > 0) {
            chunk[used++] = (byte) (length >>> --count * Byte.SIZE);
        }
    }

    private void put(byte[] bytes, int offset, int length, IFile.Writer<?, ?> segment) throws IOException {
        for (int done = 0; done < length; ) {
            if (used == CHUNK_BYTES) {
                sendChunk(segment);
            }
            int piece = Math.min(length - done, CHUNK_BYTES - used);
            System.arraycopy(bytes, offset + done, chunk, used, piece);
            used += piece;
            done += piece;
        }
    }

    private void sendChunk(IFile.Writer<?, ?> segment) throws IOException {
        segment.getOutputStream().write(chunk, 0, used);
        segment.updateCountersForExternalAppend(used);
        used = 0;
    }
}
