package dev.sengi.engine.parallel.proof;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** A key as textbooks write it, with a raw comparator that its initialiser registers. */
public class Pair implements WritableComparable<Pair> {
    static {
        WritableComparator.define(Pair.class, new Raw());
    }

    final Text name = new Text();
    int count;

    void set(String newName, int newCount) {
        name.set(newName);
        count = newCount;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        name.write(out);
        out.writeInt(count);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        name.readFields(in);
        count = in.readInt();
    }

    @Override
    public int compareTo(Pair other) {
        return name.compareTo(other.name);
    }

    static class Raw extends WritableComparator {
        private static final Text.Comparator NAMES = new Text.Comparator();

        Raw() {
            super(Pair.class);
        }

        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            return NAMES.compare(a, aStart, aLength - Integer.BYTES, b, bStart, bLength - Integer.BYTES);
        }
    }
}
