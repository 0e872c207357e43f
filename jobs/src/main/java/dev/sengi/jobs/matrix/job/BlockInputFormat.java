package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Block;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Gives each map one record: its block of the result. */
final class BlockInputFormat extends InputFormat<Block, NullWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
        Grid grid = Grid.load(job.getConfiguration());
        List<InputSplit> splits = new ArrayList<>();
        for (int map = 0; map < grid.maps(); map++) {
            splits.add(new BlockSplit(grid.block(map)));
        }
        return splits;
    }

    @Override
    public RecordReader<Block, NullWritable> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new RecordReader<>() {
            private int calls;

            @Override
            public void initialize(InputSplit sameSplit, TaskAttemptContext sameTask) {}

            @Override
            public boolean nextKeyValue() {
                return ++calls == 1;
            }

            @Override
            public Block getCurrentKey() {
                return ((BlockSplit) split).block;
            }

            @Override
            public NullWritable getCurrentValue() {
                return NullWritable.get();
            }

            @Override
            public float getProgress() {
                return calls > 1 ? 1 : 0;
            }

            @Override
            public void close() {}
        };
    }

    static final class BlockSplit extends InputSplit implements Writable {
        private Block block;

        /** For Hadoop. */
        BlockSplit() {
            this(new Block(0, 0, 0, 0));
        }

        BlockSplit(Block block) {
            this.block = block;
        }

        @Override
        public long getLength() {
            return (long) block.rows() * block.columns();
        }

        @Override
        public String[] getLocations() {
            return new String[0];
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(block.row());
            out.writeInt(block.column());
            out.writeInt(block.rows());
            out.writeInt(block.columns());
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            block = new Block(in.readInt(), in.readInt(), in.readInt(), in.readInt());
        }

        @Override
        public String toString() {
            return block.rows() + " x " + block.columns() + " cells from row " + block.row() + ", column "
                    + block.column();
        }
    }
}
