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
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.util.ToolRunner;

/**
 * Joins customers, in lines of {@code CUSTOMER,NAME}, with their orders, in lines of {@code ORDER,CUSTOMER,AMOUNT}. The
 * first input holds the customers and the others hold orders. {@code CUSTOMER} is a number.
 */
public class ReduceSideJoin extends ExampleTool {
    private static final String CUSTOMER_TAG = "C";
    private static final String ORDER_TAG = "O";

    public static class CustomerMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split(",");
            context.write(new LongWritable(Long.parseLong(fields[0])), new Text(CUSTOMER_TAG + fields[1]));
        }
    }

    public static class OrderMapper extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split(",");
            context.write(
                    new LongWritable(Long.parseLong(fields[1])), new Text(ORDER_TAG + fields[0] + "\t" + fields[2]));
        }
    }

    public static class JoinReducer extends Reducer<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void reduce(LongWritable customer, Iterable<Text> rows, Context context)
                throws IOException, InterruptedException {
            String name = null;
            List<String> orders = new ArrayList<>();
            for (Text row : rows) {
                String tagged = row.toString();
                if (tagged.startsWith(CUSTOMER_TAG)) {
                    name = tagged.substring(1);
                } else {
                    orders.add(tagged.substring(1));
                }
            }
            if (name == null) {
                context.getCounter("Join", "Orders without a customer").increment(orders.size());
                return;
            }
            Collections.sort(orders);
            for (String order : orders) {
                context.write(customer, new Text(name + "\t" + order));
            }
        }
    }

    @Override
    boolean run(Path[] inputs, Path output) throws Exception {
        Job job = newJob("reduce-side join", inputs, output);
        for (int i = 0; i < inputs.length; i++) {
            MultipleInputs.addInputPath(
                    job, inputs[i], TextInputFormat.class, i == 0 ? CustomerMapper.class : OrderMapper.class);
        }
        job.setReducerClass(JoinReducer.class);
        job.setOutputKeyClass(LongWritable.class);
        job.setOutputValueClass(Text.class);
        return job.waitForCompletion(true);
    }

    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new ReduceSideJoin(), args));
    }
}
