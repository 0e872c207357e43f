package dev.sengi.cli.drivers;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * {@code Greedy [-D...] KIND IN OUT}: jobs whose tasks need much of the heap or many open files. The setting {@code
 * count} gives the entries of the table or the number of files.
 */
public final class Greedy {
    private Greedy() {}

    public enum Kind {
        TABLE_IN_MAPS_ALONE,
        TABLE_IN_MAPS,
        STATIC_TABLE_IN_MAPS,
        TABLE_IN_REDUCERS,
        MANY_FILES
    }

    public static void main(String[] words) throws Exception {
        GenericOptionsParser options = new GenericOptionsParser(words);
        String[] arguments = options.getRemainingArgs();
        Kind kind = Kind.valueOf(arguments[0]);
        Job job = Job.getInstance(options.getConfiguration(), "greedy");
        job.setInputFormatClass(KeyValueTextInputFormat.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        switch (kind) {
            case TABLE_IN_MAPS_ALONE, TABLE_IN_MAPS -> job.setMapperClass(LooksUp.class);
            case STATIC_TABLE_IN_MAPS -> job.setMapperClass(LooksUpInAStatic.class);
            case TABLE_IN_REDUCERS -> job.setReducerClass(ReducerLooksUp.class);
            case MANY_FILES -> job.setMapperClass(Scatters.class);
        }
        job.setNumReduceTasks(kind == Kind.TABLE_IN_MAPS_ALONE || kind == Kind.MANY_FILES ? 0 : 4);
        FileInputFormat.setInputPaths(job, arguments[1]);
        FileOutputFormat.setOutputPath(job, new Path(arguments[2]));
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }

    static Map<String, String> load(Configuration conf) {
        Map<String, String> table = new HashMap<>();
        for (int number = conf.getInt("count", 0) - 1; number >= 0; number--) {
            table.put("w" + number, "value" + number);
        }
        return table;
    }

    static class LooksUp extends Mapper<Text, Text, Text, Text> {
        private Map<String, String> table;

        @Override
        protected void setup(Context context) {
            table = load(context.getConfiguration());
        }

        @Override
        protected void map(Text word, Text rest, Context context) throws IOException, InterruptedException {
            context.write(word, new Text(table.get(word.toString())));
        }
    }

    static class LooksUpInAStatic extends Mapper<Text, Text, Text, Text> {
        private static Map<String, String> table;

        @Override
        protected void setup(Context context) {
            if (table == null) {
                table = load(context.getConfiguration());
            }
        }

        @Override
        protected void map(Text word, Text rest, Context context) throws IOException, InterruptedException {
            context.write(word, new Text(table.get(word.toString())));
        }
    }

    static class ReducerLooksUp extends Reducer<Text, Text, Text, Text> {
        private Map<String, String> table;

        @Override
        protected void setup(Context context) {
            table = load(context.getConfiguration());
        }

        @Override
        protected void reduce(Text word, Iterable<Text> rests, Context context)
                throws IOException, InterruptedException {
            context.write(word, new Text(table.get(word.toString())));
        }
    }

    static class Scatters extends Mapper<Text, Text, Text, Text> {
        private MultipleOutputs<Text, Text> outputs;

        @Override
        protected void setup(Context context) {
            outputs = new MultipleOutputs<>(context);
        }

        @Override
        protected void map(Text word, Text rest, Context context) throws IOException, InterruptedException {
            int number = Integer.parseInt(word.toString().substring(1));
            outputs.write(
                    word,
                    new Text("value" + number),
                    "part" + number % context.getConfiguration().getInt("count", 0));
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            outputs.close();
        }
    }
}
