package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.Bytes;
import dev.sengi.engine.shuffle.RecordBatch;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** The three commonest Writables, as their own methods write and read them but without the streams in between. */
final class StockCodecs {
    private StockCodecs() {}

    static final class OfText implements Codec<Text> {
        /** Beyond this, a copy is not worth its memory: comparing costs what reading again does. */
        private static final int MAX_COPY_BYTES = 256;

        /** The length of the text read last; -1 if its content is not kept. */
        private int lastLength = -1;

        /** Holds a text of more than two words, once it has come a second time. */
        private final byte[] copy = new byte[MAX_COPY_BYTES];

        // A shorter text is kept as its first and last word, which may overlap.
        private long head;
        private long tail;
        private int tailOffset;
        private long mask;

        @Override
        public void write(Text text, RecordBatch batch) throws IOException {
            int length = text.getLength();
            if (length <= Byte.MAX_VALUE) {
                batch.writeShortString(text.getBytes(), length);
            } else {
                text.write(new DataOutputStream(batch));
            }
        }

        @Override
        public Text read(@Nullable Text reuse, byte[] bytes, int offset, int length) {
            Text text = reuse == null ? new Text() : reuse;
            int header = WritableUtils.decodeVIntSize(bytes[offset]);
            int textLength = length - header;
            text.set(bytes, offset + header, textLength);
            boolean fitsTwoWords = textLength <= 2 * Long.BYTES && offset + header <= bytes.length - Long.BYTES;
            lastLength = fitsTwoWords ? textLength : -1;
            if (fitsTwoWords) {
                int headLength = Bytes.atMostWord(textLength);
                mask = Bytes.mask(headLength);
                tailOffset = textLength - headLength;
                head = Bytes.word(bytes, offset + header);
                tail = Bytes.word(bytes, offset + header + tailOffset);
            }
            return text;
        }

        @Override
        public Text readAgain(@Nullable Text reuse, byte[] bytes, int offset, int length) {
            Text text = read(reuse, bytes, offset, length);
            if (text.getLength() > 2 * Long.BYTES && text.getLength() <= MAX_COPY_BYTES) {
                lastLength = text.getLength();
                System.arraycopy(text.getBytes(), 0, copy, 0, lastLength);
            }
            return text;
        }

        /** Looks at every byte, as a job can change them through {@link Text#getBytes}. */
        @Override
        public boolean equalsLastRead(Text text) {
            byte[] bytes = text.getBytes();
            int length = lastLength;
            if (text.getLength() != length) {
                return false;
            }
            if (length > 2 * Long.BYTES) {
                return Bytes.equal(bytes, 0, copy, 0, length);
            }
            return bytes.length < Long.BYTES
                    ? Bytes.paddedWord(bytes, 0, length) == (head & mask)
                    : ((Bytes.word(bytes, 0) ^ head | Bytes.word(bytes, tailOffset) ^ tail) & mask) == 0;
        }
    }

    static final class OfInt implements Codec<IntWritable> {
        private int last;

        @Override
        public void write(IntWritable number, RecordBatch batch) throws IOException {
            batch.writeInt(number.get());
        }

        @Override
        public IntWritable read(@Nullable IntWritable reuse, byte[] bytes, int offset, int length) {
            IntWritable number = reuse == null ? new IntWritable() : reuse;
            last = Bytes.getInt(bytes, offset);
            number.set(last);
            return number;
        }

        @Override
        public boolean equalsLastRead(IntWritable number) {
            return number.get() == last;
        }
    }

    static final class OfLong implements Codec<LongWritable> {
        private long last;

        @Override
        public void write(LongWritable number, RecordBatch batch) throws IOException {
            batch.writeLong(number.get());
        }

        @Override
        public LongWritable read(@Nullable LongWritable reuse, byte[] bytes, int offset, int length) {
            LongWritable number = reuse == null ? new LongWritable() : reuse;
            last = Bytes.getLong(bytes, offset);
            number.set(last);
            return number;
        }

        @Override
        public boolean equalsLastRead(LongWritable number) {
            return number.get() == last;
        }
    }
}
