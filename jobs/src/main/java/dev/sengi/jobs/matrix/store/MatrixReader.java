package dev.sengi.jobs.matrix.store;

import java.io.Closeable;
import java.io.IOException;

/** Reads any part of a {@link Matrix}. Of a sparse one, it gives only the cells that are stored. */
public interface MatrixReader extends Closeable {
    void read(Block block, Cells cells) throws IOException;

    Entries entries(Block block) throws IOException;
}
