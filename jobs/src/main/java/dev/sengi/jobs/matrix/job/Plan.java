package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.RowLayout;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/**
 * What every task needs to know. It travels as a file, as the places of many rows are too large for a configuration.
 *
 * @param taskBytes the memory of one task
 */
record Plan(Product product, RowLayout layout, long taskBytes) {
    private static final String FILE = "sengi.matmul.plan";

    void store(Path file, Configuration conf) throws IOException {
        try (FSDataOutputStream out = file.getFileSystem(conf).create(file, false)) {
            out.writeDouble(product.scale());
            product.left().write(out);
            product.right().write(out);
            Matrix addend = product.addend();
            out.writeBoolean(addend != null);
            if (addend != null) {
                addend.write(out);
            }
            layout.writeFields(out);
            out.writeLong(taskBytes);
        }
        conf.set(FILE, file.toString());
    }

    static Plan load(Configuration conf) throws IOException {
        Path file = new Path(conf.get(FILE));
        try (FSDataInputStream in = file.getFileSystem(conf).open(file)) {
            Product product = new Product(
                    in.readDouble(), Matrix.read(in), Matrix.read(in), in.readBoolean() ? Matrix.read(in) : null);
            // On a cluster the driver does not know the task's heap.
            return new Plan(
                    product,
                    RowLayout.readFields(in),
                    Math.min(in.readLong(), Runtime.getRuntime().maxMemory() / 2));
        }
    }
}
