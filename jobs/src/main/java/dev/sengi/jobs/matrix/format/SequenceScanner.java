package dev.sengi.jobs.matrix.format;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.io.compress.CodecPool;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.Decompressor;
import org.jspecify.annotations.Nullable;

/**
 * Walks the records of one SequenceFile of rows. Hadoop's reader would need the user's value class, allocates whatever
 * length a damaged file states, and takes a truncated block for the end of the file.
 */
final class SequenceScanner implements Closeable {
    /** Receives each record. */
    interface Records {
        /** @param cells stands at the first of {@code count} doubles. Unless it is the file itself, all must be read */
        void accept(int index, int count, DataInputStream cells) throws IOException;
    }

    private static final int SYNC_ESCAPE = -1;

    private final Source source;
    private final FSDataInputStream in;
    private final ByteBuffer word = ByteBuffer.allocate(Integer.BYTES);
    private final List<Decompressor> decompressors = new ArrayList<>();
    private @Nullable SequenceHeader header;
    private long recordStart;

    SequenceScanner(Source source) throws IOException {
        this.source = source;
        in = source.open();
    }

    SequenceHeader header() throws IOException {
        if (header == null) {
            try {
                header = SequenceHeader.read(source, in);
            } catch (IOException | IllegalArgumentException e) {
                throw explained(e);
            }
        }
        return header;
    }

    /** Where the stream stands, which in a file without compression is the place of the current record's cells. */
    long position() throws IOException {
        return in.getPos();
    }

    BadMatrixException fault(String what) {
        return source.fault("byte " + recordStart, what);
    }

    void scan(Records records) throws IOException {
        SequenceHeader head = header();
        try {
            CompressionCodec codec = codec(head.codecClass());
            for (recordStart = in.getPos(); recordStart < source.length(); recordStart = in.getPos()) {
                int length = readInt(in);
                if (length == SYNC_ESCAPE) {
                    checkSync(head.sync());
                    if (codec != null && head.inBlocks()) {
                        scanBlock(codec, records);
                    }
                } else if (head.inBlocks() || length < 2 * Integer.BYTES || readInt(in) != Integer.BYTES) {
                    throw fault("the file is damaged: no record starts here");
                } else {
                    scanRecord(codec, length - Integer.BYTES, records);
                }
            }
        } catch (IOException | RuntimeException | InternalError e) {
            // Codecs report damage with unchecked exceptions too.
            throw explained(e);
        }
    }

    private void scanRecord(@Nullable CompressionCodec codec, int valueBytes, Records records) throws IOException {
        int index = readInt(in);
        if (codec == null) {
            long end = endOf(valueBytes);
            records.accept(index, cellCount(in, valueBytes), in);
            in.seek(end);
            return;
        }
        DataInputStream value = inflate(codec, valueBytes, 0);
        int count = readInt(value);
        try {
            records.accept(index, count, value);
        } catch (EOFException e) {
            throw notDoubles();
        }
        if (value.read() >= 0) {
            throw notDoubles();
        }
    }

    /** A block holds a count, and then the keys' lengths, the keys, the values' lengths and the values, each compressed. */
    private void scanBlock(CompressionCodec codec, Records records) throws IOException {
        int count = WritableUtils.readVInt(in);
        in.seek(endOf(WritableUtils.readVInt(in)));
        DataInputStream keys = inflate(codec, WritableUtils.readVInt(in), 0);
        DataInputStream lengths = inflate(codec, WritableUtils.readVInt(in), 1);
        DataInputStream values = inflate(codec, WritableUtils.readVInt(in), 2);
        for (int i = 0; i < count; i++) {
            records.accept(readInt(keys), cellCount(values, WritableUtils.readVInt(lengths)), values);
        }
        if (keys.read() >= 0 || values.read() >= 0) {
            throw fault("the file is damaged: a block holds more than its " + count + " records");
        }
    }

    /** Streams that are read together need a decompressor each, which {@code slot} names. */
    private DataInputStream inflate(CompressionCodec codec, int bytes, int slot) throws IOException {
        endOf(bytes);
        byte[] compressed = new byte[bytes];
        in.readFully(compressed);
        if (slot == decompressors.size()) {
            decompressors.add(CodecPool.getDecompressor(codec));
        }
        Decompressor decompressor = decompressors.get(slot);
        decompressor.reset();
        return new DataInputStream(codec.createInputStream(new ByteArrayInputStream(compressed), decompressor));
    }

    private long endOf(int bytes) throws IOException {
        if (bytes < 0 || bytes > source.length() - in.getPos()) {
            throw new EOFException();
        }
        return in.getPos() + bytes;
    }

    private int cellCount(DataInputStream value, int valueBytes) throws IOException {
        int count = readInt(value);
        if (valueBytes != Integer.BYTES + (long) count * Double.BYTES) {
            throw notDoubles();
        }
        return count;
    }

    private void checkSync(byte[] sync) throws IOException {
        byte[] found = new byte[sync.length];
        in.readFully(found);
        if (!Arrays.equals(found, sync)) {
            throw fault("the file is damaged: its sync marker differs from the header's");
        }
    }

    private @Nullable CompressionCodec codec(@Nullable String className) throws IOException {
        if (className == null) {
            return null;
        }
        CompressionCodec codec = new CompressionCodecFactory(source.workspace().conf()).getCodecByClassName(className);
        if (codec == null) {
            throw source.fault("its codec " + BadMatrixException.quote(className)
                    + " is unknown. Add it to HADOOP_CLASSPATH and io.compression.codecs");
        }
        return codec;
    }

    /** One call to the stream, where Java 17's readInt makes four. */
    private int readInt(DataInputStream from) throws IOException {
        from.readFully(word.array());
        return word.getInt(0);
    }

    private BadMatrixException notDoubles() throws IOException {
        return fault("the value, of the class " + BadMatrixException.quote(header().valueClass())
                + ", is not an ArrayWritable of DoubleWritable");
    }

    private BadMatrixException explained(Throwable cause) {
        if (cause instanceof BadMatrixException known) {
            return known;
        }
        return fault(
                cause instanceof EOFException
                        ? "the file is truncated: it ends at byte " + source.length()
                                + ", inside the record or header that starts here"
                        : "the file cannot be read: " + cause.getMessage());
    }

    @Override
    public void close() throws IOException {
        for (Decompressor decompressor : decompressors) {
            CodecPool.returnDecompressor(decompressor);
        }
        in.close();
    }
}
