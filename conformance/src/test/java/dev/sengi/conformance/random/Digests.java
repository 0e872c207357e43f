package dev.sengi.conformance.random;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Reducers and combiners that write a digest of each group. It depends on every value but not on their order. A digest
 * of digests is a different one, so the output also shows on which groups the combiner ran, and how often.
 */
final class Digests {
    private Digests() {}

    private static long digest(Writable key, Iterator<Writable> values) {
        long ofKeys = 0;
        long ofValues = 0;
        while (values.hasNext()) {
            long hash = (values.next().hashCode() + 1L) * 0x9e37_79b9_7f4a_7c15L;
            ofValues += hash ^ (hash >>> 29);
            // The new API refills the key at each value.
            ofKeys = ofKeys * 31
                    + (key instanceof CustomKeys.Ranked ? key.toString().hashCode() : 1);
        }
        return ofKeys + ofValues;
    }

    private static ValueKind valueKind(Configuration conf) {
        return ValueKind.valueOf(conf.get(ValueKind.SETTING));
    }

    static class NewReducer extends Reducer<Writable, Writable, Writable, LongWritable> {
        @Override
        protected void reduce(Writable key, Iterable<Writable> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, new LongWritable(digest(key, values.iterator())));
        }
    }

    static class NewCombiner extends Reducer<Writable, Writable, Writable, Writable> {
        private ValueKind kind;

        @Override
        protected void setup(Context context) {
            kind = valueKind(context.getConfiguration());
        }

        @Override
        protected void reduce(Writable key, Iterable<Writable> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, kind.of(digest(key, values.iterator())));
        }
    }

    static class OldReducer extends MapReduceBase
            implements org.apache.hadoop.mapred.Reducer<Writable, Writable, Writable, Writable> {
        ValueKind kind = ValueKind.LONG;

        @Override
        public void reduce(
                Writable key, Iterator<Writable> values, OutputCollector<Writable, Writable> output, Reporter reporter)
                throws IOException {
            output.collect(key, kind.of(digest(key, values)));
        }
    }

    static class OldCombiner extends OldReducer {
        @Override
        public void configure(JobConf job) {
            kind = valueKind(job);
        }
    }
}
