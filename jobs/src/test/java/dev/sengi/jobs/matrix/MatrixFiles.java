package dev.sengi.jobs.matrix;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.engine.fs.LocalFiles;
import dev.sengi.jobs.matrix.format.Operand;
import dev.sengi.jobs.matrix.store.Entries;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files and a configuration whose scratch lies inside it. */
public abstract class MatrixFiles {
    protected final Configuration conf = new Configuration();
    protected final Random random = Fixtures.seeded();

    @TempDir
    protected Path folder;

    @BeforeEach
    void keepScratchInTheFolder() throws IOException {
        LocalFiles.install(conf);
        conf.set("hadoop.tmp.dir", folder.resolve("scratch").toString());
    }

    protected Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    protected Path write(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    protected static MatrixProduct product(Path left, Path right) {
        return new MatrixProduct(Fixtures.hadoop(left), Fixtures.hadoop(right));
    }

    protected Path run(MatrixProduct product, String outputName) throws IOException {
        Path output = folder.resolve(outputName);
        product.writeTo(Fixtures.hadoop(output), conf);
        return output;
    }

    /** The cells as Sengi reads them, without a job. */
    protected double[][] load(Path file) throws Exception {
        try (Workspace workspace = new Workspace(conf)) {
            Matrix matrix =
                    Operand.open(Fixtures.hadoop(file), workspace).loader().call();
            double[][] cells = new double[matrix.rows()][matrix.columns()];
            try (MatrixReader reader = matrix.open(conf);
                    Entries entries = reader.entries(matrix.whole())) {
                while (entries.next()) {
                    cells[Entries.row(entries.key())][Entries.column(entries.key())] = entries.value();
                }
            }
            return cells;
        }
    }

    protected void assertRefused(Path file, String... parts) {
        assertThatThrownBy(() -> load(file))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContainingAll(parts);
    }
}
