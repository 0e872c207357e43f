package dev.sengi.jobs.matrix.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Where each stored row of a dense matrix starts. The arrays have an element per row, or else a single one when the
 * rows follow each other without a gap.
 *
 * @param fileNumbers indexes into {@code files}
 */
public record RowPlaces(List<Path> files, int[] fileNumbers, long[] offsets) {
    public static RowPlaces consecutive(Path file, long start) {
        return new RowPlaces(List.of(file), new int[1], new long[] {start});
    }

    int fileNumber(int row) {
        return fileNumbers[offsets.length == 1 ? 0 : row];
    }

    long offset(int row, long rowBytes) {
        return offsets.length == 1 ? offsets[0] + row * rowBytes : offsets[row];
    }

    RowPlaces shared(Workspace workspace) throws IOException {
        List<Path> shared = new ArrayList<>();
        for (Path file : files) {
            shared.add(workspace.share(file));
        }
        return new RowPlaces(shared, fileNumbers, offsets);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(files.size());
        for (Path file : files) {
            out.writeUTF(file.toString());
        }
        out.writeInt(offsets.length);
        ByteBuffer arrays = ByteBuffer.allocate(offsets.length * (Integer.BYTES + Long.BYTES));
        arrays.asIntBuffer().put(fileNumbers);
        arrays.position(offsets.length * Integer.BYTES).asLongBuffer().put(offsets);
        out.write(arrays.array());
    }

    static RowPlaces read(DataInput in) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.add(new Path(in.readUTF()));
        }
        int count = in.readInt();
        RowPlaces places = new RowPlaces(files, new int[count], new long[count]);
        ByteBuffer arrays = ByteBuffer.allocate(count * (Integer.BYTES + Long.BYTES));
        in.readFully(arrays.array());
        arrays.asIntBuffer().get(places.fileNumbers);
        arrays.position(count * Integer.BYTES).asLongBuffer().get(places.offsets);
        return places;
    }
}
