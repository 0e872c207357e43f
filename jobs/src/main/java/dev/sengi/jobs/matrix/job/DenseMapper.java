package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.kernel.Kernel;
import dev.sengi.jobs.matrix.kernel.Kernels;
import dev.sengi.jobs.matrix.kernel.Tile;
import dev.sengi.jobs.matrix.kernel.Tiling;
import dev.sengi.jobs.matrix.store.Block;
import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.MatrixReader;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Computes a block tile by tile, and emits the bytes of the result's file with their positions as keys. */
final class DenseMapper extends Mapper<Block, NullWritable, LongWritable, BytesWritable> {
    @Override
    protected void map(Block block, NullWritable nothing, Context context) throws IOException {
        Configuration conf = context.getConfiguration();
        Plan plan = Plan.load(conf);
        Product product = plan.product();
        Kernel kernel = Kernels.forWork(product.multiplyAdds());
        Tiling tiling = Tiling.of(block, product.depth(), kernel.columns(), plan.taskBytes());
        Tile tile = new Tile(kernel, tiling);
        Matrix added = product.addend();
        try (MatrixReader left = product.left().open(conf);
                MatrixReader right = product.right().open(conf);
                MatrixReader addend = added == null ? null : added.open(conf);
                PlacedBuffer out = plan.layout().buffer((position, bytes) -> emit(position, bytes, context))) {
            for (Block piece : tiling.cut(block)) {
                tile.multiply(piece, product.depth(), left, right, context);
                if (product.scale() != 1) {
                    tile.scale(product.scale());
                }
                if (addend != null) {
                    tile.add(addend);
                }
                tile.write(plan.layout(), out);
            }
        }
    }

    private void emit(long position, ByteBuffer bytes, Context context) throws IOException {
        try {
            context.write(new LongWritable(position), new BytesWritable(bytes.array(), bytes.limit()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the task was stopped");
        }
    }
}
