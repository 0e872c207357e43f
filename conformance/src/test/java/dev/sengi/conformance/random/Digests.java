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
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * Reducers and combiners that write a digest of each group. It depends on every value, and on their order only in a
 * job of one map, where Hadoop repeats itself. A digest
 * of digests is a different one, so the output also shows on which groups the combiner ran, and how often.
 */
final class Digests {
    private Digests() {}

    private static long digest(Writable key, Iterator<Writable> values, boolean inOrder) {
        long ofKeys = 0;
        long ofValues = 0;
        while (values.hasNext()) {
            long hash = (values.next().hashCode() + 1L) * 0x9e37_79b9_7f4a_7c15L;
            ofValues = (inOrder ? 31 * ofValues : ofValues) + (hash ^ (hash >>> 29));
            // The new API refills the key at each value.
            ofKeys = ofKeys * 31 + digest(key, inOrder);
        }
        return ofKeys + ofValues;
    }

    private static int digest(Writable key, boolean inOrder) {
        if (inOrder && key instanceof CustomKeys.CaseBlind blind) {
            return blind.spelling().hashCode();
        }
        return key instanceof CustomKeys.Ranked ? key.toString().hashCode() : 1;
    }

    private static boolean hasOneMap(Configuration conf) {
        return conf.getInt(MRJobConfig.NUM_MAPS, 0) == 1;
    }

    private static ValueKind valueKind(Configuration conf) {
        return ValueKind.valueOf(conf.get(ValueKind.SETTING));
    }

    static class NewReducer extends Reducer<Writable, Writable, Writable, LongWritable> {
        private boolean inOrder;

        @Override
        protected void setup(Context context) {
            inOrder = hasOneMap(context.getConfiguration());
        }

        @Override
        protected void reduce(Writable key, Iterable<Writable> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, new LongWritable(digest(key, values.iterator(), inOrder)));
        }
    }

    static class NewCombiner extends Reducer<Writable, Writable, Writable, Writable> {
        private ValueKind kind;
        private boolean inOrder;

        @Override
        protected void setup(Context context) {
            kind = valueKind(context.getConfiguration());
            inOrder = hasOneMap(context.getConfiguration());
        }

        @Override
        protected void reduce(Writable key, Iterable<Writable> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, kind.of(digest(key, values.iterator(), inOrder)));
        }
    }

    static class OldReducer extends MapReduceBase
            implements org.apache.hadoop.mapred.Reducer<Writable, Writable, Writable, Writable> {
        ValueKind kind = ValueKind.LONG;
        private boolean inOrder;

        @Override
        public void configure(JobConf job) {
            inOrder = hasOneMap(job);
        }

        @Override
        public void reduce(
                Writable key, Iterator<Writable> values, OutputCollector<Writable, Writable> output, Reporter reporter)
                throws IOException {
            output.collect(key, kind.of(digest(key, values, inOrder)));
        }
    }

    static class OldCombiner extends OldReducer {
        @Override
        public void configure(JobConf job) {
            super.configure(job);
            kind = valueKind(job);
        }
    }
}
