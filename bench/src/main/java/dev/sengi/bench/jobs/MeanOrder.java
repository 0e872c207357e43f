package dev.sengi.bench.jobs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Each customer's mean order, in the old API, with a value class of its own and a counter for every record. */
public final class MeanOrder {
    private MeanOrder() {}

    static final class Total implements Writable {
        private long cents;
        private int orders;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeLong(cents);
            out.writeInt(orders);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            cents = in.readLong();
            orders = in.readInt();
        }

        @Override
        public String toString() {
            return orders + "\t" + cents / 100.0 / orders;
        }
    }

    static final class OrderMapper extends MapReduceBase implements Mapper<LongWritable, Text, IntWritable, Total> {
        @Override
        public void map(LongWritable offset, Text line, OutputCollector<IntWritable, Total> out, Reporter reporter)
                throws IOException {
            String[] fields = line.toString().split(",");
            Total one = new Total();
            one.cents = Math.round(100 * Double.parseDouble(fields[2]));
            one.orders = 1;
            reporter.incrCounter("Orders", one.cents >= 50_000 ? "large" : "small", 1);
            out.collect(new IntWritable(Integer.parseInt(fields[1])), one);
        }
    }

    static final class TotalReducer extends MapReduceBase implements Reducer<IntWritable, Total, IntWritable, Total> {
        @Override
        public void reduce(
                IntWritable customer, Iterator<Total> parts, OutputCollector<IntWritable, Total> out, Reporter reporter)
                throws IOException {
            Total sum = new Total();
            while (parts.hasNext()) {
                Total part = parts.next();
                sum.cents += part.cents;
                sum.orders += part.orders;
            }
            out.collect(customer, sum);
        }
    }

    public static void main(String[] args) throws IOException {
        JobConf job = new JobConf(MeanOrder.class);
        job.setJobName("mean order");
        job.setMapperClass(OrderMapper.class);
        job.setCombinerClass(TotalReducer.class);
        job.setReducerClass(TotalReducer.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Total.class);
        FileInputFormat.setInputPaths(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        JobClient.runJob(job);
    }
}
