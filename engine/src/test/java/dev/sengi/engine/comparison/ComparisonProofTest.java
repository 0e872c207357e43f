package dev.sengi.engine.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("rawtypes") // Hadoop's signature
class ComparisonProofTest {
    static class Plain implements WritableComparable<Plain> {
        String name = "";
        long time;

        @Override
        public void write(DataOutput out) {
            throw new UnsupportedOperationException("no proof writes a key");
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            name = WritableUtils.readString(in);
            time = in.readLong();
        }

        @Override
        public int compareTo(Plain other) {
            int byName = name.compareToIgnoreCase(other.name);
            return byName != 0 ? byName : Long.compare(time, other.time);
        }

        @Override
        public String toString() {
            return name + " " + time;
        }
    }

    static class Nested extends Plain {
        Text text;
        IntWritable number = new IntWritable();
        Plain inner = new Plain();

        Nested() {
            this(new Text());
        }

        Nested(Text text) {
            this.text = text;
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            text.readFields(in);
            number = new IntWritable(in.readInt());
            inner.readFields(in);
        }

        @Override
        public int compareTo(Plain other) {
            Nested that = (Nested) other;
            int order = (text + ":" + number).compareTo(that.text + ":" + that.number.get());
            return order != 0 ? order : text.compareTo(that.text) + inner.name.compareTo(that.inner.name);
        }
    }

    static class Summing extends Plain {
        @Override
        public void readFields(DataInput in) throws IOException {
            time += in.readLong();
        }
    }

    static class SometimesRead extends Plain {
        @Override
        public void readFields(DataInput in) throws IOException {
            if (in.readBoolean()) {
                time = in.readLong();
            }
        }
    }

    static class Counted extends Plain {
        static int made;

        Counted() {
            made++;
        }
    }

    static class KeepingTheLast extends Nested {
        @Override
        public void readFields(DataInput in) throws IOException {
            inner.name = text.toString();
            text.readFields(in);
        }
    }

    static class Swapping extends Nested {
        Text spare = new Text();

        @Override
        public void readFields(DataInput in) throws IOException {
            Text last = text;
            text = spare;
            spare = last;
            spare.readFields(in);
        }
    }

    static class Sharing extends Nested {
        static final Text SHARED = new Text();

        Sharing() {
            super(SHARED);
        }
    }

    static class Caching extends Plain {
        @Override
        public int compareTo(Plain other) {
            return time == 42 ? cached(other) : super.compareTo(other);
        }

        private static int cached(Plain key) {
            key.name = key.name.trim();
            return 0;
        }
    }

    static class HoldingOneThatCaches extends Nested {
        HoldingOneThatCaches() {
            inner = new Caching();
        }

        @Override
        public int compareTo(Plain other) {
            return inner.compareTo(((Nested) other).inner);
        }
    }

    static class ChangedByPrinting extends Plain {
        @Override
        public int compareTo(Plain other) {
            return ("" + this).compareTo(String.valueOf(other));
        }

        @Override
        public String toString() {
            return name + time++;
        }
    }

    static class SettingItsText extends Nested {
        @Override
        public int compareTo(Plain other) {
            text.set("");
            return 0;
        }
    }

    static class ReadingPastItsText extends Nested {
        @Override
        public int compareTo(Plain other) {
            return text.getBytes().length - ((Nested) other).text.getBytes().length;
        }
    }

    static class ByChance extends Plain {
        @Override
        public int compareTo(Plain other) {
            return Math.random() < 0.5 ? -1 : 1;
        }
    }

    static class ByFirstField extends WritableComparator {
        ByFirstField() {
            super(Text.class, true);
        }

        @Override
        public int compare(WritableComparable a, WritableComparable b) {
            return -Integer.valueOf(a.toString().split(",", -1)[0])
                    .compareTo(Integer.valueOf(b.toString().split(",", -1)[0]));
        }
    }

    static class Delegating extends WritableComparator {
        private static final Text.Comparator TEXTS = new Text.Comparator();

        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            try {
                int aText = WritableUtils.decodeVIntSize(a[aStart]) + readVInt(a, aStart);
                int bText = WritableUtils.decodeVIntSize(b[bStart]) + readVInt(b, bStart);
                return TEXTS.compare(a, aStart, aText, b, bStart, bText);
            } catch (IOException e) {
                throw new IllegalArgumentException(e);
            }
        }
    }

    static class WithScratch extends WritableComparator {
        private final DataInputBuffer buffer = new DataInputBuffer();

        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            buffer.reset(a, aStart, aLength);
            return buffer.getLength();
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Plain.class, Nested.class, ByFirstField.class})
    void provesUsualKeys(Class<?> type) {
        assertThat(proofOf(type)).isEqualTo(ComparisonProof.PURE_ON_OBJECTS);
    }

    @ParameterizedTest
    @ValueSource(classes = {Delegating.class, Text.Comparator.class, IntWritable.Comparator.class})
    void provesUsualRawComparators(Class<?> type) {
        assertThat(proofOf(type)).isEqualTo(ComparisonProof.PURE_ON_BYTES);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Summing.class,
                SometimesRead.class,
                Counted.class,
                KeepingTheLast.class,
                Swapping.class,
                Sharing.class,
                Caching.class,
                HoldingOneThatCaches.class,
                ChangedByPrinting.class,
                SettingItsText.class,
                ReadingPastItsText.class,
                ByChance.class,
                WithScratch.class
            })
    void provesNothingWhereAShortcutWouldShow(Class<?> type) {
        assertThat(proofOf(type)).isEqualTo(ComparisonProof.NONE);
    }

    /** Of a comparator, or of a key's own order. */
    private static ComparisonProof proofOf(Class<?> type) {
        return ComparisonProof.of(
                RawComparator.class.isAssignableFrom(type)
                        ? (RawComparator<?>) ReflectionUtils.newInstance(type, null)
                        : WritableComparator.get(type.asSubclass(WritableComparable.class)));
    }
}
