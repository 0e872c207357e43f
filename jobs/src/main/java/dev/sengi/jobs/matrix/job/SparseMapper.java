package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.Entries;
import dev.sengi.jobs.matrix.store.EntryFile;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.MergedEntries;
import dev.sengi.jobs.matrix.store.SparseMatrix;
import dev.sengi.jobs.matrix.store.SummedEntries;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * Computes a block of rows by stored entries. For each band of the right factor that fits in memory, it writes one
 * {@link EntryFile} to the task's work folder.
 */
final class SparseMapper extends Mapper<Block, NullWritable, LongWritable, BytesWritable> {
    @Override
    protected void map(Block block, NullWritable nothing, Context context) throws IOException, InterruptedException {
        Plan plan = Plan.load(context.getConfiguration());
        int capacity = Band.capacity(plan.taskBytes());
        Matrix right = plan.product().right();
        long entries =
                right instanceof SparseMatrix sparse ? sparse.file().count() : (long) right.rows() * right.columns();
        // Bands a little narrower than would fit on average, so that few have to be halved.
        int width =
                entries <= capacity ? block.columns() : (int) Math.max(1, 0.8 * capacity / entries * block.columns());
        for (int column = 0; column < block.columns(); ) {
            int columns = Math.min(width, block.columns() - column);
            multiply(plan.product(), new Block(block.row(), column, block.rows(), columns), capacity, context);
            column += columns;
        }
    }

    private void multiply(Product product, Block block, int capacity, Context context)
            throws IOException, InterruptedException {
        if (tryMultiply(product, block, capacity, context)) {
            return;
        }
        if (block.columns() == 1) {
            throw new IOException("a line of one factor has more than the " + capacity
                    + " entries that fit in a task's memory. Give more with --memory, or use fewer --threads");
        }
        int half = block.columns() / 2;
        multiply(product, new Block(block.row(), block.column(), block.rows(), half), capacity, context);
        multiply(
                product,
                new Block(block.row(), block.column() + half, block.rows(), block.columns() - half),
                capacity,
                context);
    }

    private boolean tryMultiply(Product product, Block block, int capacity, Context context)
            throws IOException, InterruptedException {
        Configuration conf = context.getConfiguration();
        Matrix added = product.addend();
        try (MatrixReader left = product.left().open(conf);
                MatrixReader right = product.right().open(conf);
                MatrixReader addend = added == null ? null : added.open(conf)) {
            Band band = Band.tryLoad(right, new Block(0, block.column(), product.depth(), block.columns()), capacity);
            if (band == null) {
                return false;
            }
            Entries rows = left.entries(new Block(block.row(), 0, block.rows(), product.depth()));
            Entries result = new BandProduct(rows, band, product.scale(), context);
            if (addend != null) {
                result = new MergedEntries(List.of(result, addend.entries(block)));
            }
            Path file =
                    new Path(FileOutputFormat.getWorkOutputPath(context), "part-" + block.row() + "-" + block.column());
            EntryFile.write(new SummedEntries(result), file, conf);
            return true;
        }
    }
}
