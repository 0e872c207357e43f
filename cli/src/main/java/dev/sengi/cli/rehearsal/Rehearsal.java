package dev.sengi.cli.rehearsal;

import dev.sengi.jobs.matrix.MatrixProduct;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.lib.InverseMapper;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Counts words in the new API and orders them by count in the old one, and multiplies matrices, all inside the folder that it is given. */
public final class Rehearsal extends Configured implements Tool {
    public static void main(String[] args) throws Exception {
        System.exit(ToolRunner.run(new Rehearsal(), args));
    }

    @Override
    public int run(String[] args) throws Exception {
        Path text = new Path(args[0], "text");
        Path counts = new Path(args[0], "counts");
        // Three maps on two threads: one runs ahead, and the last has lanes.
        for (int file = 0; file < 3; file++) {
            try (FSDataOutputStream out = text.getFileSystem(getConf()).create(new Path(text, "words-" + file))) {
                out.write("to be or\nnot to be\n".repeat(20).getBytes(StandardCharsets.UTF_8));
            }
        }
        if (!count(text, counts)) {
            return 1;
        }
        order(counts, new Path(args[0], "ordered"));
        multiply(new Path(args[0]));
        return 0;
    }

    private boolean count(Path input, Path output) throws Exception {
        Job job = Job.getInstance(getConf(), "count");
        job.setJarByClass(Rehearsal.class);
        job.setMapperClass(Words.class);
        job.setCombinerClass(IntSumReducer.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        job.setOutputFormatClass(SequenceFileOutputFormat.class);
        FileInputFormat.addInputPath(job, input);
        FileOutputFormat.setOutputPath(job, output);
        return job.waitForCompletion(true);
    }

    private void order(Path input, Path output) throws IOException {
        JobConf job = new JobConf(getConf(), Rehearsal.class);
        job.setInputFormat(SequenceFileInputFormat.class);
        job.setMapperClass(InverseMapper.class);
        job.setOutputKeyClass(IntWritable.class);
        job.setOutputValueClass(Text.class);
        job.setNumReduceTasks(2);
        org.apache.hadoop.mapred.FileInputFormat.addInputPath(job, input);
        org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, output);
        JobClient.runJob(job);
    }

    private void multiply(Path folder) throws IOException {
        Path table = new Path(folder, "table.csv");
        try (FSDataOutputStream out = table.getFileSystem(getConf()).create(table)) {
            out.write("1.5,2\n3,4\n".getBytes(StandardCharsets.UTF_8));
        }
        Path binary = new Path(folder, "square.npy");
        Path records = new Path(folder, "cube");
        new MatrixProduct(table, table).writeTo(binary, getConf());
        new MatrixProduct(binary, table).writeTo(records, getConf());
        new MatrixProduct(binary, records).recordsAreColumns().writeTo(new Path(folder, "fifth.csv"), getConf());
    }

    static final class Words extends Mapper<LongWritable, Text, Text, IntWritable> {
        private static final IntWritable ONE = new IntWritable(1);
        private final Text word = new Text();

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String token : line.toString().split("\\s+")) {
                word.set(token);
                context.write(word, ONE);
            }
            context.getCounter("Rehearsal", "lines").increment(1);
        }
    }
}
