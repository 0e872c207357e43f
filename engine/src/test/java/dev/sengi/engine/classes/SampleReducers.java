package dev.sengi.engine.classes;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Reducer;

/** Those with a {@link Because} have calls that depend on each other. The type arguments give the key and value. */
final class SampleReducers {
    private SampleReducers() {}

    abstract static class Value implements Writable {
        @Override
        public void write(DataOutput out) {}
    }

    static class Cleared extends Value {
        final List<String> items = new ArrayList<>();

        @Override
        public void readFields(DataInput in) throws IOException {
            items.clear();
            items.add(in.readUTF());
        }
    }

    static class Growing extends Value {
        final List<String> items = new ArrayList<>();

        @Override
        public void readFields(DataInput in) throws IOException {
            items.add(in.readUTF());
        }
    }

    static class Hashed extends Value {
        final Set<String> items = new HashSet<>();

        @Override
        public void readFields(DataInput in) throws IOException {
            items.clear();
            items.add(in.readUTF());
        }
    }

    static class Partial extends Value {
        String name = "";

        @Override
        public void readFields(DataInput in) throws IOException {
            if (in.readBoolean()) {
                name = in.readUTF();
            }
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static class Marked extends Value {
        int number;
        boolean seen;

        @Override
        public void readFields(DataInput in) throws IOException {
            number = in.readInt();
        }
    }

    static class Sums extends Reducer<Text, IntWritable, Object, Object> {
        final IntWritable total = new IntWritable();

        @Override
        protected void reduce(Text key, Iterable<IntWritable> values, Context out)
                throws IOException, InterruptedException {
            int sum = 0;
            for (IntWritable value : values) {
                sum += value.get();
            }
            total.set(sum);
            out.write(key, total);
        }
    }

    static class ReadsOwnKey extends Reducer<Pair, Text, Object, Object> {

        @Override
        protected void reduce(Pair key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            out.write(key.name, key.count);
        }
    }

    static class ReadsClearedList extends Reducer<Text, Cleared, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Cleared> values, Context out)
                throws IOException, InterruptedException {
            for (Cleared value : values) {
                out.write(key, value.items.size());
            }
        }
    }

    static class SearchesClearedSet extends Reducer<Text, Hashed, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Hashed> values, Context out) throws IOException, InterruptedException {
            for (Hashed value : values) {
                out.write(key, value.items.contains("a"));
            }
        }
    }

    static class ClonesValues extends Reducer<Text, Cleared, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Cleared> values, Context out)
                throws IOException, InterruptedException {
            List<Cleared> all = new ArrayList<>();
            for (Cleared value : values) {
                all.add(WritableUtils.clone(value, out.getConfiguration()));
            }
            out.write(key, all.size());
        }
    }

    static class Joins extends Reducer<Text, Text, Object, Object> {
        final List<String> left = new ArrayList<>();

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            left.clear();
            values.forEach(value -> left.add(value.toString()));
            out.write(key, left.size());
        }
    }

    @Because("rank carries state")
    static class Ranks extends Reducer<Text, Text, Object, Object> {
        int rank;

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            out.write(key, ++rank);
        }
    }

    @Because("name carries state")
    static class KeepsLastMatch extends Reducer<Text, Text, Object, Object> {
        String name;

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            for (Text value : values) {
                name = value.getLength() > 0 ? value.toString() : name;
            }
            out.write(key, name);
        }
    }

    @Because("carries state")
    static class ReadsGrowingList extends Reducer<Text, Growing, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Growing> values, Context out)
                throws IOException, InterruptedException {
            for (Growing value : values) {
                out.write(key, value.items.size());
            }
        }
    }

    @Because("carries state")
    static class ListsClearedSet extends Reducer<Text, Hashed, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Hashed> values, Context out) throws IOException, InterruptedException {
            for (Hashed value : values) {
                out.write(key, String.join(",", value.items));
            }
        }
    }

    @Because("carries state")
    static class ReadsStaleField extends Reducer<Text, Partial, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Partial> values, Context out)
                throws IOException, InterruptedException {
            List<String> names = new ArrayList<>();
            values.forEach(value -> names.add(value.name));
            out.write(key, names);
        }
    }

    @Because("carries state")
    static class MarksValues extends Reducer<Text, Marked, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<Marked> values, Context out) throws IOException, InterruptedException {
            for (Marked value : values) {
                out.write(value.number, value.seen);
                value.seen = true;
            }
        }
    }

    @Because("record before")
    static class ReadsMaps extends Reducer<Text, MapWritable, Object, Object> {

        @Override
        protected void reduce(Text key, Iterable<MapWritable> values, Context out)
                throws IOException, InterruptedException {
            out.write(key, 1);
        }
    }

    @Because("carries state")
    static class PrintsStaleField extends Reducer<Text, Partial, Text, Partial> {}
}
