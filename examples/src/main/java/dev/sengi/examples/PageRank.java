package dev.sengi.examples;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/** PageRank, a job per round. Reads and writes lines of {@code PAGE<tab>RANK<tab>LINK,LINK,...}; ranks start at 1.0. */
public class PageRank extends IterativeTool {
    private static final double DAMPING = 0.85;
    private static final double TOLERANCE = 1e-4;

    /** Marks the value that carries a page's old rank and links, among the shares of rank that reach it. */
    private static final String PAGE_TAG = "|";

    public static class ShareMapper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split("\t", -1);
            context.write(new Text(fields[0]), new Text(PAGE_TAG + fields[1] + "\t" + fields[2]));
            if (fields[2].isEmpty()) {
                return;
            }
            String[] links = fields[2].split(",");
            Text share = new Text(Double.toString(Double.parseDouble(fields[1]) / links.length));
            for (String link : links) {
                context.write(new Text(link), share);
            }
        }
    }

    public static class RankReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text page, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            double oldRank = 0;
            String links = "";
            List<Double> shares = new ArrayList<>();
            for (Text value : values) {
                String text = value.toString();
                if (text.startsWith(PAGE_TAG)) {
                    int tab = text.indexOf('\t');
                    oldRank = Double.parseDouble(text.substring(1, tab));
                    links = text.substring(tab + 1);
                } else {
                    shares.add(Double.parseDouble(text));
                }
            }
            // The last digits of a floating-point sum depend on the order of its terms.
            Collections.sort(shares);
            double rank = 1 - DAMPING;
            for (double share : shares) {
                rank += DAMPING * share;
            }
            if (Math.abs(rank - oldRank) > TOLERANCE) {
                context.getCounter(Convergence.MOVED).increment(1);
            }
            context.write(page, new Text(rank + "\t" + links));
        }
    }

    @Override
    Job newRound(Path[] inputs, @Nullable Path previous, Path output) throws IOException {
        Job job = newJob("PageRank " + output.getName(), previous == null ? inputs : new Path[] {previous}, output);
        job.setMapperClass(ShareMapper.class);
        job.setReducerClass(RankReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        return job;
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new PageRank(), args));
    }
}
