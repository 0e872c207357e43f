package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.RecordBatch;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * For a job that can change a {@link Text} only through its methods, which all set its count of chars. To a text, any
 * negative count means "unknown". So each content that is read gets a negative number of its own, and a text that still
 * has that number is unchanged.
 */
final class StampedTextCodec implements Codec<Text> {
    private static final int NO_STAMP = -1;

    private final Codec<Text> plain = new StockCodecs.OfText();
    private int stamp;

    /** Keys get even numbers and values odd ones, because setting one text to another copies the count. */
    StampedTextCodec(boolean forKeys) {
        stamp = forKeys ? -2 : -3;
    }

    @Override
    public void write(Text text, RecordBatch batch) throws IOException {
        plain.write(text, batch);
    }

    /** Once the numbers are used up, no text counts as unchanged. */
    @Override
    public Text read(@Nullable Text reuse, byte[] bytes, int offset, int length) {
        stamp = stamp == NO_STAMP || stamp < Integer.MIN_VALUE + 2 ? NO_STAMP : stamp - 2;
        return readAgain(reuse, bytes, offset, length);
    }

    @Override
    public Text readAgain(@Nullable Text reuse, byte[] bytes, int offset, int length) {
        Text text = reuse == null ? new Text() : reuse;
        int header = WritableUtils.decodeVIntSize(bytes[offset]);
        TextFields.refill(text, bytes, offset + header, length - header, stamp);
        return text;
    }

    @Override
    public boolean equalsLastRead(Text text) {
        return TextFields.chars(text) == stamp && stamp != NO_STAMP;
    }
}
