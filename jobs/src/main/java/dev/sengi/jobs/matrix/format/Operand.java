package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * An input whose shape is known. Whatever work can wait until the shapes are checked is left to {@link #loader}.
 *
 * @param vector whether the file gives only a length, and is read as one column
 * @param valueClass of a SequenceFile
 * @param decimalCommas whether it is text with decimal commas
 */
public record Operand(
        int rows,
        int columns,
        boolean vector,
        @Nullable String valueClass,
        boolean decimalCommas,
        List<Doubt> doubts,
        Callable<Matrix> loader) {
    private static final int START_BYTES = 256;

    Operand(int rows, int columns, Callable<Matrix> loader) {
        this(rows, columns, false, null, false, List.of(), loader);
    }

    /** Tells the format by the file's first bytes. */
    public static Operand open(Path path, Workspace workspace) throws IOException {
        String name = path.toString();
        try {
            return open(new Source(name, path.getFileSystem(workspace.conf()).getFileStatus(path), workspace));
        } catch (FileNotFoundException e) {
            throw new BadMatrixException(name + ": no such file, or no permission to read it");
        } catch (IOException e) {
            throw named(name, e);
        }
    }

    private static Operand open(Source source) throws IOException {
        if (source.status().isDirectory()) {
            return SequenceMatrix.open(source);
        }
        if (source.length() == 0) {
            throw source.fault("the file is empty, or is a pipe. Save the matrix to a file");
        }
        String start = source.start(START_BYTES);
        String name = source.name().toLowerCase(Locale.ROOT);
        if (start.startsWith(Npy.MAGIC) || name.endsWith(".npy")) {
            return Npy.open(source);
        }
        if (start.startsWith(SequenceHeader.MAGIC) || name.endsWith(".seq")) {
            return SequenceMatrix.open(source);
        }
        if (start.startsWith("PK\3\4") || start.startsWith("MATLAB ") || start.startsWith("\320\317")) {
            throw source.fault(
                    "this is a workbook or an archive (.xlsx, .xls, .npz, .mat). Save the matrix as .csv or .npy");
        }
        if (start.contains(MatrixMarket.BANNER) || name.endsWith(".mtx") || name.contains(".mtx.")) {
            return MatrixMarket.open(source);
        }
        return TextTable.open(source);
    }

    /** Faults that a codec or the file system finds do not say which file they are in. */
    static IOException named(String name, IOException fault) {
        return fault instanceof BadMatrixException ? fault : new IOException(name + ": " + fault.getMessage(), fault);
    }

    /** For an operand whose records or only dimension run the other way. */
    public Operand transposed(Workspace workspace) {
        return new Operand(columns, rows, vector, valueClass, decimalCommas, doubts, () -> loader.call()
                .transposed(workspace));
    }
}
