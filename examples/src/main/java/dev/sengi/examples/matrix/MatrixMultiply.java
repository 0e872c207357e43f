package dev.sengi.examples.matrix;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * {@code MatrixMultiply LEFT RIGHT OUT}. LEFT is a SequenceFile of rows, which every map loads from the distributed
 * cache. RIGHT's columns stream through the maps, and one reducer puts the product's columns in one file, in order.
 */
public class MatrixMultiply extends Configured implements Tool {
    public static class ColumnMapper
            extends Mapper<IntWritable, DoubleArrayWritable, IntWritable, DoubleArrayWritable> {
        private double[][] left = new double[0][];

        @Override
        @SuppressWarnings("deprecation")
        protected void setup(Context context) throws IOException {
            Configuration conf = context.getConfiguration();
            Path file = FileSystem.getLocal(conf).makeQualified(context.getLocalCacheFiles()[0]);
            Map<Integer, double[]> rows = new TreeMap<>();
            try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
                IntWritable index = new IntWritable();
                DoubleArrayWritable row = new DoubleArrayWritable();
                while (reader.next(index, row)) {
                    rows.put(index.get(), row.toDoubles());
                }
            }
            left = rows.values().toArray(left);
        }

        @Override
        protected void map(IntWritable index, DoubleArrayWritable value, Context context)
                throws IOException, InterruptedException {
            double[] column = value.toDoubles();
            double[] product = new double[left.length];
            for (int i = 0; i < left.length; i++) {
                double sum = 0;
                for (int k = 0; k < column.length; k++) {
                    sum += left[i][k] * column[k];
                }
                product[i] = sum;
            }
            context.write(index, new DoubleArrayWritable(product));
        }
    }

    @Override
    public int run(String[] args) throws Exception {
        if (args.length != 3) {
            System.err.println("usage: MatrixMultiply LEFT RIGHT OUT");
            return 2;
        }
        Job job = Job.getInstance(getConf(), "matrix multiply");
        job.setJarByClass(MatrixMultiply.class);
        Path left = new Path(args[0]);
        job.addCacheFile(left.getFileSystem(getConf()).makeQualified(left).toUri());
        job.setInputFormatClass(SequenceFileInputFormat.class);
        job.setMapperClass(ColumnMapper.class);
        job.setNumReduceTasks(1);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(DoubleArrayWritable.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
        FileInputFormat.addInputPath(job, new Path(args[1]));
        FileOutputFormat.setOutputPath(job, new Path(args[2]));
        return job.waitForCompletion(true) ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new MatrixMultiply(), args));
    }
}
