package dev.sengi.jobs.matrix.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/**
 * Every cell in binary, one stored row after another.
 *
 * @param byColumns whether each stored row is a column of the matrix
 */
public record DenseMatrix(int rows, int columns, boolean byColumns, RowPlaces places, CellType type, ByteOrder order)
        implements Matrix {
    /** A file of doubles in the layout {@link RowLayout#bare}, with no header. */
    public static DenseMatrix bare(int rows, int columns, Path file) {
        RowPlaces places = RowPlaces.consecutive(Workspace.hadoopPath(file), 0);
        return new DenseMatrix(rows, columns, false, places, CellType.FLOAT64, ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public long bytes() {
        return (long) rows * columns * type.bytes();
    }

    @Override
    public DenseMatrix transposed(Workspace workspace) {
        return new DenseMatrix(columns, rows, !byColumns, places, type, order);
    }

    @Override
    public Matrix shared(Workspace workspace) throws IOException {
        return new DenseMatrix(rows, columns, byColumns, places.shared(workspace), type, order);
    }

    @Override
    public MatrixReader open(Configuration conf) {
        return new DenseReader(this, conf);
    }

    @Override
    public void writeFields(DataOutput out) throws IOException {
        out.writeInt(rows);
        out.writeInt(columns);
        out.writeBoolean(byColumns);
        places.write(out);
        out.writeUTF(type.name());
        out.writeBoolean(order == ByteOrder.BIG_ENDIAN);
    }

    static DenseMatrix readFields(DataInput in) throws IOException {
        return new DenseMatrix(
                in.readInt(),
                in.readInt(),
                in.readBoolean(),
                RowPlaces.read(in),
                CellType.valueOf(in.readUTF()),
                in.readBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }
}
