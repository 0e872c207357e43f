package dev.sengi.jobs.matrix.format;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.Path;

/** The formats of a result, chosen by the extension of its name. */
public enum OutputKind {
    FOLDER(""),
    SEQ(".seq"),
    NPY(".npy"),
    MTX(".mtx"),
    CSV(".csv"),
    TSV(".tsv"),
    TXT(".txt");

    private final String extension;

    OutputKind(String extension) {
        this.extension = extension;
    }

    public static OutputKind of(Path output) throws IOException {
        String name = output.getName().toLowerCase(Locale.ROOT);
        int dot = name.lastIndexOf('.');
        // What follows the dot in run.2 or scale0.5 is no extension.
        boolean hasExtension = dot > 0 && dot + 1 < name.length() && Character.isLetter(name.charAt(dot + 1));
        for (OutputKind kind : values()) {
            if (kind.extension.equals(hasExtension ? name.substring(dot) : "")) {
                return kind;
            }
        }
        throw new BadMatrixException(
                output
                        + ": the output's name must end in .csv, .tsv, .txt, .npy, .mtx or .seq, or have no extension for a Hadoop folder");
    }

    public boolean hasRecords() {
        return this == FOLDER || this == SEQ;
    }
}
