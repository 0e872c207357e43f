package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.DenseMatrix;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** A scratch file that takes parsed cells one by one, and becomes a {@link DenseMatrix}. */
final class DoubleFile implements Closeable {
    private final Path file;
    private final PlacedBuffer out;
    private long count;

    DoubleFile(Workspace workspace) throws IOException {
        file = workspace.newFile();
        out = new PlacedBuffer(PlacedBuffer.Sink.into(file), ByteOrder.LITTLE_ENDIAN);
    }

    void add(double value) throws IOException {
        out.at(count++ * Double.BYTES, Double.BYTES).putDouble(value);
    }

    /** Readable once the file is closed. */
    DenseMatrix matrix(int rows, int columns) {
        return DenseMatrix.bare(rows, columns, file);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
