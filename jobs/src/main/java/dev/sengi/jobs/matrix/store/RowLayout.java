package dev.sengi.jobs.matrix.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.io.SequenceFile;

/**
 * The place of every cell in a dense result, known in advance so that tasks can write their tiles in any order.
 *
 * <p>Rows are either bare little-endian doubles, as in a NumPy file, or the records of an uncompressed SequenceFile:
 *
 * <pre>
 *   int -1, sync marker    before some records, so that Hadoop can split the file
 *   int                    bytes of key and value
 *   int 4                  bytes of key
 *   int                    the key: the row's index
 *   int, doubles           the value: their count and the cells, all big-endian
 * </pre>
 *
 * @param start the size of the file's header
 * @param sync the SequenceFile's marker, or empty for bare rows
 */
public record RowLayout(int columns, long start, byte[] sync) {
    /** A record's length is an int. */
    public static final int MAX_RECORD_CELLS = Integer.MAX_VALUE / Double.BYTES - 2;

    private static final int RECORD_PREFIX_BYTES = 4 * Integer.BYTES;
    private static final int CHUNK_CELLS = PlacedBuffer.CAPACITY_BYTES / Double.BYTES;

    public static RowLayout bare(int columns, long start) {
        return new RowLayout(columns, start, new byte[0]);
    }

    public PlacedBuffer buffer(PlacedBuffer.Sink sink) {
        return new PlacedBuffer(sink, isBare() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    /** Writes {@code count} values from {@code offset} along a row, and with its first cell whatever precedes it. */
    public void write(PlacedBuffer out, int row, int column, double[] values, int offset, int count)
            throws IOException {
        long position = start + row * rowBytes() + (long) column * Double.BYTES;
        if (!isBare()) {
            int rowsPerSync = (int) Math.max(1, SequenceFile.SYNC_INTERVAL / rowBytes());
            int syncBytes = Integer.BYTES + sync.length;
            position += (long) (row / rowsPerSync) * syncBytes;
            if (column == 0) {
                if (row > 0 && row % rowsPerSync == 0) {
                    out.at(position - syncBytes, syncBytes).putInt(-1).put(sync);
                }
                out.at(position, RECORD_PREFIX_BYTES)
                        .putInt(2 * Integer.BYTES + columns * Double.BYTES)
                        .putInt(Integer.BYTES)
                        .putInt(row)
                        .putInt(columns);
            }
            position += RECORD_PREFIX_BYTES;
        }
        for (int done = 0; done < count; done += CHUNK_CELLS) {
            int cells = Math.min(CHUNK_CELLS, count - done);
            ByteBuffer bytes = out.at(position + (long) done * Double.BYTES, cells * Double.BYTES);
            bytes.asDoubleBuffer().put(values, offset + done, cells);
            bytes.position(bytes.position() + cells * Double.BYTES);
        }
    }

    /** Writes whole rows into a local file, with zeros where there is no entry. Closes the entries. */
    public void write(Path file, int rows, Entries entries) throws IOException {
        double[] chunk = new double[Math.min(columns, CHUNK_CELLS)];
        try (entries;
                PlacedBuffer out = buffer(PlacedBuffer.Sink.into(file))) {
            boolean more = entries.next();
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; ) {
                    int count = Math.min(chunk.length, columns - column);
                    Arrays.fill(chunk, 0);
                    for (; more && entries.key() < Entries.key(row, column + count); more = entries.next()) {
                        chunk[Entries.column(entries.key()) - column] = entries.value();
                    }
                    write(out, row, column, chunk, 0, count);
                    column += count;
                }
            }
        }
    }

    public void writeFields(DataOutput out) throws IOException {
        out.writeInt(columns);
        out.writeLong(start);
        out.writeInt(sync.length);
        out.write(sync);
    }

    public static RowLayout readFields(DataInput in) throws IOException {
        int columns = in.readInt();
        long start = in.readLong();
        byte[] sync = new byte[in.readInt()];
        in.readFully(sync);
        return new RowLayout(columns, start, sync);
    }

    private boolean isBare() {
        return sync.length == 0;
    }

    private long rowBytes() {
        return (isBare() ? 0 : RECORD_PREFIX_BYTES) + (long) columns * Double.BYTES;
    }
}
