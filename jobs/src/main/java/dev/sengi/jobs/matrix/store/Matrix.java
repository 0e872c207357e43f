package dev.sengi.jobs.matrix.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** Says where a matrix's cells are stored, and holds none of them. The driver sends it to the tasks. */
public sealed interface Matrix permits DenseMatrix, SparseMatrix {
    int rows();

    int columns();

    /** The size of the stored cells. */
    long bytes();

    Matrix transposed(Workspace workspace) throws IOException;

    /** The same matrix, in files that the job's tasks can reach. */
    Matrix shared(Workspace workspace) throws IOException;

    MatrixReader open(Configuration conf) throws IOException;

    void writeFields(DataOutput out) throws IOException;

    default Block whole() {
        return new Block(0, 0, rows(), columns());
    }

    default void write(DataOutput out) throws IOException {
        out.writeBoolean(this instanceof SparseMatrix);
        writeFields(out);
    }

    static Matrix read(DataInput in) throws IOException {
        return in.readBoolean() ? SparseMatrix.readFields(in) : DenseMatrix.readFields(in);
    }
}
