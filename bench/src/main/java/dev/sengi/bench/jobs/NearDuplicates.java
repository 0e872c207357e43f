package dev.sengi.bench.jobs;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.hash.MurmurHash;

/** Finds lines of a file that are probably alike, by MinHash. Writes the offsets of those that share a band. */
public final class NearDuplicates {
    private static final Pattern NOT_LETTERS = Pattern.compile("[^a-z]+");
    private static final int FEWEST_WORDS = 5;
    private static final int BANDS = 4;
    private static final int HASHES_PER_BAND = 3;

    private NearDuplicates() {}

    static final class BandMapper extends Mapper<LongWritable, Text, BytesWritable, LongWritable> {
        private final int[] signature = new int[BANDS * HASHES_PER_BAND];

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String lowerCase = line.toString().toLowerCase(Locale.ROOT);
            String[] words =
                    NOT_LETTERS.matcher(lowerCase).replaceAll(" ").trim().split(" ");
            if (words.length < FEWEST_WORDS) {
                return;
            }
            Arrays.fill(signature, Integer.MAX_VALUE);
            for (int i = 1; i < words.length; i++) {
                byte[] shingle = (words[i - 1] + " " + words[i]).getBytes(StandardCharsets.UTF_8);
                for (int seed = 0; seed < signature.length; seed++) {
                    signature[seed] =
                            Math.min(signature[seed], MurmurHash.getInstance().hash(shingle, seed));
                }
            }
            for (int band = 0; band < BANDS; band++) {
                ByteBuffer bucket = ByteBuffer.allocate(1 + HASHES_PER_BAND * Integer.BYTES);
                bucket.put((byte) band);
                for (int i = 0; i < HASHES_PER_BAND; i++) {
                    bucket.putInt(signature[band * HASHES_PER_BAND + i]);
                }
                context.write(new BytesWritable(bucket.array()), offset);
            }
        }
    }

    static final class BucketReducer extends Reducer<BytesWritable, LongWritable, LongWritable, LongWritable> {
        @Override
        protected void reduce(BytesWritable bucket, Iterable<LongWritable> lines, Context context)
                throws IOException, InterruptedException {
            List<Long> offsets = new ArrayList<>();
            for (LongWritable offset : lines) {
                offsets.add(offset.get());
            }
            Collections.sort(offsets);
            LongWritable original = new LongWritable(offsets.get(0));
            for (long copy : offsets.subList(1, offsets.size())) {
                context.write(original, new LongWritable(copy));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Job job = Jobs.create(new Configuration(), "near duplicates", new Path(args[0]), new Path(args[1]));
        job.setMapperClass(BandMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setReducerClass(BucketReducer.class);
        job.setOutputKeyClass(LongWritable.class);
        job.setOutputValueClass(LongWritable.class);
        System.exit(job.waitForCompletion(true) ? 0 : 1);
    }
}
