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
            text.set(bytes, offset + header, length - header);
            return text;
        }

        @Override
        public boolean holds(Text text, byte[] bytes, int offset, int length) {
            int textLength = text.getLength();
            return textLength == length - WritableUtils.decodeVIntSize(bytes[offset])
                    && Bytes.equal(text.getBytes(), 0, bytes, offset + length - textLength, textLength);
        }
    }

    static final class OfInt implements Codec<IntWritable> {
        @Override
        public void write(IntWritable number, RecordBatch batch) throws IOException {
            batch.writeInt(number.get());
        }

        @Override
        public IntWritable read(@Nullable IntWritable reuse, byte[] bytes, int offset, int length) {
            IntWritable number = reuse == null ? new IntWritable() : reuse;
            number.set(Bytes.getInt(bytes, offset));
            return number;
        }

        @Override
        public boolean holds(IntWritable number, byte[] bytes, int offset, int length) {
            return number.get() == Bytes.getInt(bytes, offset);
        }
    }

    static final class OfLong implements Codec<LongWritable> {
        @Override
        public void write(LongWritable number, RecordBatch batch) throws IOException {
            batch.writeLong(number.get());
        }

        @Override
        public LongWritable read(@Nullable LongWritable reuse, byte[] bytes, int offset, int length) {
            LongWritable number = reuse == null ? new LongWritable() : reuse;
            number.set(Bytes.getLong(bytes, offset));
            return number;
        }

        @Override
        public boolean holds(LongWritable number, byte[] bytes, int offset, int length) {
            return number.get() == Bytes.getLong(bytes, offset);
        }
    }
}
