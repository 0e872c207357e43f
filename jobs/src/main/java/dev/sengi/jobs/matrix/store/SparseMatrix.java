package dev.sengi.jobs.matrix.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The stored cells of a matrix, each once, in one {@link EntryFile}. Rows and columns without cells cost nothing. */
public record SparseMatrix(int rows, int columns, EntryFile file) implements Matrix {
    @Override
    public long bytes() {
        return file.count() * EntryFile.ENTRY_BYTES;
    }

    @Override
    public Matrix transposed(Workspace workspace) throws IOException {
        EntrySorter sorter = new EntrySorter(workspace);
        try (Entries entries = file.entries(workspace.conf(), whole())) {
            while (entries.next()) {
                sorter.add(Entries.column(entries.key()), Entries.row(entries.key()), entries.value());
            }
        }
        return sorter.finish(columns, rows);
    }

    @Override
    public Matrix shared(Workspace workspace) throws IOException {
        return new SparseMatrix(rows, columns, new EntryFile(workspace.share(file.path()), file.count()));
    }

    @Override
    public MatrixReader open(Configuration conf) {
        return new MatrixReader() {
            @Override
            public void read(Block block, Cells cells) throws IOException {
                double[] value = new double[1];
                try (Entries entries = entries(block)) {
                    while (entries.next()) {
                        value[0] = entries.value();
                        cells.put(Entries.row(entries.key()), Entries.column(entries.key()), false, value, 1);
                    }
                }
            }

            @Override
            public Entries entries(Block block) throws IOException {
                return file.entries(conf, block);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void writeFields(DataOutput out) throws IOException {
        out.writeInt(rows);
        out.writeInt(columns);
        out.writeUTF(file.path().toString());
        out.writeLong(file.count());
    }

    static SparseMatrix readFields(DataInput in) throws IOException {
        return new SparseMatrix(in.readInt(), in.readInt(), new EntryFile(new Path(in.readUTF()), in.readLong()));
    }
}
