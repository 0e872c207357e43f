package dev.sengi.jobs.matrix.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads blocks of a {@link DenseMatrix}, with one read for stored rows that lie close together. */
final class DenseReader implements MatrixReader {
    /** Small enough to stay in the processor's cache between reading and packing. */
    private static final int BUFFER_CELLS = 1 << 13;

    /** Reading past a gap of this size costs about as much as one more read. */
    private static final int MAX_GAP_BYTES = 4096;

    private final DenseMatrix matrix;
    private final Configuration conf;
    private final RowPlaces places;
    private final int cellBytes;
    private final long rowBytes;
    private final @Nullable FSDataInputStream[] streams;
    private final ByteBuffer buffer;
    private final double[] values = new double[BUFFER_CELLS];

    DenseReader(DenseMatrix matrix, Configuration conf) {
        this.matrix = matrix;
        this.conf = conf;
        places = matrix.places();
        cellBytes = matrix.type().bytes();
        rowBytes = (long) cellBytes * (matrix.byColumns() ? matrix.rows() : matrix.columns());
        streams = new FSDataInputStream[places.files().size()];
        buffer = ByteBuffer.allocate(BUFFER_CELLS * Double.BYTES).order(matrix.order());
    }

    @Override
    public void read(Block block, Cells cells) throws IOException {
        Block stored = matrix.byColumns() ? block.transposed() : block;
        for (int column = stored.column(); column < stored.endColumn(); ) {
            int count = Math.min(BUFFER_CELLS, stored.endColumn() - column);
            for (int row = stored.row(); row < stored.endRow(); ) {
                row = readNeighbours(row, stored.endRow(), column, count, cells);
            }
            column += count;
        }
    }

    /** Reads {@code count} cells from each of as many stored rows as one read can reach, and returns the next row. */
    private int readNeighbours(int firstRow, int endRow, int column, int count, Cells cells) throws IOException {
        int file = places.fileNumber(firstRow);
        int pieceBytes = count * cellBytes;
        long start = places.offset(firstRow, rowBytes);
        long end = start + pieceBytes;
        int nextRow = firstRow + 1;
        for (; nextRow < endRow && places.fileNumber(nextRow) == file; nextRow++) {
            long next = places.offset(nextRow, rowBytes);
            if (next < end || next - end > MAX_GAP_BYTES || next + pieceBytes - start > buffer.capacity()) {
                break;
            }
            end = next + pieceBytes;
        }
        FSDataInputStream in = stream(file);
        in.seek(start + (long) column * cellBytes);
        in.readFully(buffer.array(), 0, (int) (end - start));
        for (int row = firstRow; row < nextRow; row++) {
            buffer.position((int) (places.offset(row, rowBytes) - start));
            matrix.type().decode(buffer, values, count);
            if (matrix.byColumns()) {
                cells.put(column, row, true, values, count);
            } else {
                cells.put(row, column, false, values, count);
            }
        }
        return nextRow;
    }

    private FSDataInputStream stream(int fileNumber) throws IOException {
        FSDataInputStream stream = streams[fileNumber];
        if (stream == null) {
            Path file = places.files().get(fileNumber);
            stream = file.getFileSystem(conf).open(file);
            streams[fileNumber] = stream;
        }
        return stream;
    }

    @Override
    public Entries entries(Block block) {
        return new DenseEntries(this, block);
    }

    @Override
    public void close() {
        IOUtils.closeStreams(streams);
    }
}
