package dev.sengi.examples;

import java.io.BufferedReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/**
 * K-means, a job per round. Reads points and writes centres, both as lines of comma-separated numbers. The first {@code
 * -D k} (default 8) points of the first input file are the first centres.
 *
 * <p>Sums of whole numbers are exact. With other coordinates the last digits depend on the order of the values.
 */
public class KMeans extends IterativeTool {
    private static final String CENTRES_PATH = "kmeans.centres";

    /** The sum of some points. */
    public static class PointSum implements Writable {
        private double[] coordinates = new double[0];
        private long count;

        static PointSum of(Iterable<PointSum> parts) {
            PointSum sum = new PointSum();
            for (PointSum part : parts) {
                if (sum.count == 0) {
                    sum.coordinates = new double[part.coordinates.length];
                }
                for (int i = 0; i < part.coordinates.length; i++) {
                    sum.coordinates[i] += part.coordinates[i];
                }
                sum.count += part.count;
            }
            return sum;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeLong(count);
            out.writeInt(coordinates.length);
            for (double coordinate : coordinates) {
                out.writeDouble(coordinate);
            }
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            count = in.readLong();
            coordinates = new double[in.readInt()];
            for (int i = 0; i < coordinates.length; i++) {
                coordinates[i] = in.readDouble();
            }
        }
    }

    public static class NearestMapper extends Mapper<LongWritable, Text, IntWritable, PointSum> {
        private final IntWritable nearest = new IntWritable();
        private final PointSum point = new PointSum();
        private List<double[]> centres = List.of();

        @Override
        protected void setup(Context context) throws IOException {
            centres = readCentres(context.getConfiguration());
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            point.coordinates = parse(line.toString());
            point.count = 1;
            double least = Double.POSITIVE_INFINITY;
            for (int i = 0; i < centres.size(); i++) {
                double distance = squaredDistance(centres.get(i), point.coordinates);
                if (distance < least) {
                    least = distance;
                    nearest.set(i);
                }
            }
            context.write(nearest, point);
        }
    }

    public static class SumCombiner extends Reducer<IntWritable, PointSum, IntWritable, PointSum> {
        @Override
        protected void reduce(IntWritable cluster, Iterable<PointSum> parts, Context context)
                throws IOException, InterruptedException {
            context.write(cluster, PointSum.of(parts));
        }
    }

    public static class CentreReducer extends Reducer<IntWritable, PointSum, Text, NullWritable> {
        private List<double[]> centres = List.of();

        @Override
        protected void setup(Context context) throws IOException {
            centres = readCentres(context.getConfiguration());
        }

        @Override
        protected void reduce(IntWritable cluster, Iterable<PointSum> parts, Context context)
                throws IOException, InterruptedException {
            PointSum sum = PointSum.of(parts);
            double[] centre = new double[sum.coordinates.length];
            StringJoiner line = new StringJoiner(",");
            for (int i = 0; i < centre.length; i++) {
                centre[i] = sum.coordinates[i] / sum.count;
                line.add(Double.toString(centre[i]));
            }
            if (!Arrays.equals(centre, centres.get(cluster.get()))) {
                context.getCounter(Convergence.MOVED).increment(1);
            }
            context.write(new Text(line.toString()), NullWritable.get());
        }
    }

    private static List<double[]> readCentres(Configuration conf) throws IOException {
        Path path = new Path(conf.get(CENTRES_PATH));
        int k = conf.getInt("k", 8);
        List<double[]> centres = new ArrayList<>();
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(path.getFileSystem(conf).open(path), StandardCharsets.UTF_8))) {
            for (String line = lines.readLine(); line != null && centres.size() < k; line = lines.readLine()) {
                centres.add(parse(line));
            }
        }
        return centres;
    }

    private static double[] parse(String line) {
        String[] fields = line.split(",");
        double[] point = new double[fields.length];
        for (int i = 0; i < point.length; i++) {
            point[i] = Double.parseDouble(fields[i]);
        }
        return point;
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    private Path firstFile(Path input) throws IOException {
        FileSystem fs = input.getFileSystem(getConf());
        return fs.getFileStatus(input).isFile() ? input : fs.globStatus(new Path(input, "[^_.]*"))[0].getPath();
    }

    @Override
    Job newRound(Path[] inputs, @Nullable Path previous, Path output) throws IOException {
        Job job = newJob("k-means " + output.getName(), inputs, output);
        job.getConfiguration()
                .set(
                        CENTRES_PATH,
                        firstFile(previous == null ? inputs[0] : previous).toString());
        job.setMapperClass(NearestMapper.class);
        job.setMapOutputKeyClass(IntWritable.class);
        job.setMapOutputValueClass(PointSum.class);
        job.setCombinerClass(SumCombiner.class);
        job.setReducerClass(CentreReducer.class);
        job.setNumReduceTasks(1);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(NullWritable.class);
        return job;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new KMeans(), args));
    }
}
