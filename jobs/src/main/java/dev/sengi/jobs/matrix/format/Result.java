package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.DenseMatrix;
import dev.sengi.jobs.matrix.store.EntryFile;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.MergedEntries;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.RowLayout;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * Builds the result as one scratch file in the output's format. Its rows are the output's rows or, where the format
 * goes by columns, its columns.
 */
public final class Result {
    private final OutputKind kind;
    private final int rows;
    private final int columns;
    private final byte[] header;
    private final RowLayout layout;
    private final Workspace workspace;

    /** @param valueClass for the header of a SequenceFile */
    public Result(OutputKind kind, int rows, int columns, String valueClass, Workspace workspace) throws IOException {
        this.kind = kind;
        this.rows = rows;
        this.columns = columns;
        this.workspace = workspace;
        if (kind.hasRecords()) {
            if (columns > RowLayout.MAX_RECORD_CELLS) {
                throw new BadMatrixException(
                        "a SequenceFile's record cannot hold " + columns + " cells. Write .npy or .mtx");
            }
            SequenceHeader start = SequenceHeader.uncompressed(valueClass);
            header = start.bytes();
            layout = new RowLayout(columns, header.length, start.sync());
        } else {
            header = kind == OutputKind.NPY ? Npy.header(rows, columns) : new byte[0];
            layout = RowLayout.bare(columns, header.length);
        }
    }

    public RowLayout layout() {
        return layout;
    }

    /** A file to be filled with every cell, in the {@link #layout}. */
    public Path startDense() throws IOException {
        Path file = workspace.newFile(rows, columns);
        try (PlacedBuffer.Sink out = PlacedBuffer.Sink.into(file)) {
            out.write(0, ByteBuffer.wrap(header));
        }
        return file;
    }

    /** Returns the finished output: the filled file, or its text. */
    public Path finishDense(Path filled) throws IOException {
        if (kind == OutputKind.NPY || kind.hasRecords()) {
            return filled;
        }
        char separator =
                switch (kind) {
                    case CSV -> ',';
                    case TSV -> '\t';
                    case TXT -> ' ';
                    default -> '\n';
                };
        Matrix cells = DenseMatrix.bare(rows, columns, filled);
        try (MatrixReader reader = cells.open(workspace.conf())) {
            return EntryText.write(
                    kind == OutputKind.MTX ? MatrixMarket.arrayHeader(columns, rows) : "",
                    reader.entries(cells.whole()),
                    (text, row, column, value) -> text.append(value).append(column == columns - 1 ? '\n' : separator),
                    workspace);
        }
    }

    /** Returns the finished Matrix Market file of the entries, of which no two share a cell. */
    public Path finishSparse(List<EntryFile> parts) throws IOException {
        long count = 0;
        for (EntryFile part : parts) {
            count += part.count();
        }
        return EntryText.write(
                MatrixMarket.coordinateHeader(rows, columns, count),
                MergedEntries.of(parts, workspace),
                (text, row, column, value) -> text.append(row + 1)
                        .append(' ')
                        .append(column + 1)
                        .append(' ')
                        .append(value)
                        .append('\n'),
                workspace);
    }
}
