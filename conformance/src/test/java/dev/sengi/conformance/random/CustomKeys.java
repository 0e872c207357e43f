package dev.sengi.conformance.random;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/** Keys and comparators that a fast path must not mistake for stock ones. */
final class CustomKeys {
    private CustomKeys() {}

    /** Has the bytes of a {@link Text}, but not its order. */
    public static class ShortestFirst extends Text {
        @Override
        public int compareTo(BinaryComparable other) {
            return getLength() != other.getLength() ? getLength() - other.getLength() : super.compareTo(other);
        }
    }

    public static class ReversedText extends Text.Comparator {
        @Override
        public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
            return super.compare(b2, s2, l2, b1, s1, l1);
        }
    }

    /** Different bytes can be one key. Nothing but its bytes shows the case. */
    public static class CaseBlind implements WritableComparable<CaseBlind> {
        private String word = "";

        static CaseBlind of(String word) {
            CaseBlind key = new CaseBlind();
            key.word = word;
            return key;
        }

        String spelling() {
            return word;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(word);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            word = in.readUTF();
        }

        @Override
        public int compareTo(CaseBlind other) {
            return word.compareToIgnoreCase(other.word);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof CaseBlind key && compareTo(key) == 0;
        }

        @Override
        public int hashCode() {
            return toString().hashCode();
        }

        @Override
        public String toString() {
            return word.toLowerCase(Locale.ROOT);
        }
    }

    /** Its registered comparator holds scratch keys, so threads cannot share it. Hashes by name alone. */
    public static class Ranked implements WritableComparable<Ranked> {
        static {
            WritableComparator.define(Ranked.class, new ByNameAndRank());
        }

        private final Text name = new Text();
        private int rank;

        static Ranked of(byte[] name, int rank) {
            Ranked key = new Ranked();
            key.name.set(name);
            key.rank = rank;
            return key;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(rank);
            name.write(out);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            rank = in.readInt();
            name.readFields(in);
        }

        @Override
        public int compareTo(Ranked other) {
            int byName = name.compareTo(other.name);
            return byName != 0 ? byName : Integer.compare(other.rank, rank);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Ranked key && compareTo(key) == 0;
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return name + "#" + rank;
        }
    }

    public static class ByNameAndRank extends WritableComparator {
        public ByNameAndRank() {
            super(Ranked.class, true);
        }
    }

    public static class ByName extends ByNameAndRank {
        @Override
        @SuppressWarnings("rawtypes") // Hadoop's signature
        public int compare(WritableComparable a, WritableComparable b) {
            return ((Ranked) a).name.compareTo(((Ranked) b).name);
        }
    }
}
