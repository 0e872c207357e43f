package dev.sengi.jobs.matrix.format;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * The start of a SequenceFile whose keys are IntWritables.
 *
 * @param codecClass null if nothing is compressed
 */
record SequenceHeader(String valueClass, @Nullable String codecClass, boolean inBlocks, byte[] sync) {
    static final String MAGIC = "SEQ\6";
    static final int SYNC_BYTES = 16;

    private static final int MAX_NAME_BYTES = 1 << 12;

    static SequenceHeader uncompressed(String valueClass) {
        // Hadoop's marker is random. A fixed one makes equal results equal files.
        byte[] sync = {-79, 54, -21, 122, 93, -60, 15, -104, 39, -30, 108, -123, 74, -45, 17, -90};
        return new SequenceHeader(valueClass, null, false, sync);
    }

    static SequenceHeader read(Source source, DataInputStream in) throws IOException {
        if (!new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC)) {
            throw source.fault("this is not a SequenceFile");
        }
        String keyClass = Text.readString(in, MAX_NAME_BYTES);
        if (!keyClass.equals(IntWritable.class.getName())) {
            throw source.fault(
                    "the keys are of the class " + BadMatrixException.quote(keyClass) + ", but must be IntWritable");
        }
        String valueClass = Text.readString(in, MAX_NAME_BYTES);
        boolean compressed = in.readBoolean();
        boolean inBlocks = in.readBoolean();
        String codecClass = compressed ? Text.readString(in, MAX_NAME_BYTES) : null;
        for (long metadata = 2L * in.readInt(); metadata > 0; metadata--) {
            Text.skip(in);
        }
        byte[] sync = new byte[SYNC_BYTES];
        in.readFully(sync);
        return new SequenceHeader(valueClass, codecClass, compressed && inBlocks, sync);
    }

    /** Of a header made by {@link #uncompressed}. */
    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeBytes(MAGIC);
        Text.writeString(out, IntWritable.class.getName());
        Text.writeString(out, valueClass);
        out.writeBoolean(false);
        out.writeBoolean(false);
        new SequenceFile.Metadata().write(out);
        out.write(sync);
        return bytes.toByteArray();
    }
}
