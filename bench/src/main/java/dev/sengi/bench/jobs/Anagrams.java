package dev.sengi.bench.jobs;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** Groups words by their letters, and writes the groups to a file for each length. */
public final class Anagrams {
    private Anagrams() {}

    static final class LettersMapper extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            for (String word : line.toString().split(" ")) {
                char[] letters = word.toCharArray();
                Arrays.sort(letters);
                context.write(new Text(new String(letters)), new Text(word));
            }
        }
    }

    static final class GroupReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            MultipleOutputs<Text, Text> files = new MultipleOutputs<>(context);
            while (context.nextKey()) {
                Set<String> words = new TreeSet<>();
                for (Text word : context.getValues()) {
                    words.add(word.toString());
                }
                Text letters = context.getCurrentKey();
                if (words.size() > 1) {
                    files.write(letters, new Text(String.join(",", words)), "length" + letters.getLength());
                }
            }
            files.close();
        }
    }

    public static void main(String[] args) throws Exception {
        Job job = Jobs.create(new Configuration(), "anagrams", new Path(args[0]), new Path(args[1]));
        job.setMapperClass(LettersMapper.class);
        job.setReducerClass(GroupReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
