package dev.sengi.bench.jobs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** Counts neighbouring words, with a key class of its own, a combiner and four reducers. */
public final class WordPairs {
    private WordPairs() {}

    static final class Pair implements WritableComparable<Pair> {
        private final Text left = new Text();
        private final Text right = new Text();

        @Override
        public void write(DataOutput out) throws IOException {
            left.write(out);
            right.write(out);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            left.readFields(in);
            right.readFields(in);
        }

        @Override
        public int compareTo(Pair other) {
            int byLeft = left.compareTo(other.left);
            return byLeft != 0 ? byLeft : right.compareTo(other.right);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Pair pair && compareTo(pair) == 0;
        }

        @Override
        public int hashCode() {
            return 163 * left.hashCode() + right.hashCode();
        }

        @Override
        public String toString() {
            return left + " " + right;
        }
    }

    static final class PairMapper extends Mapper<Object, Text, Pair, IntWritable> {
        private static final IntWritable ONE = new IntWritable(1);
        private final Pair pair = new Pair();

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            String[] words = line.toString().trim().toLowerCase(Locale.ROOT).split("\\W+");
            for (int i = 1; i < words.length; i++) {
                pair.left.set(words[i - 1]);
                pair.right.set(words[i]);
                context.write(pair, ONE);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Job job = Jobs.create(new Configuration(), "word pairs", new Path(args[0]), new Path(args[1]));
        job.setMapperClass(PairMapper.class);
        job.setCombinerClass(IntSumReducer.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Pair.class);
        job.setOutputValueClass(IntWritable.class);
        job.setNumReduceTasks(4);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
