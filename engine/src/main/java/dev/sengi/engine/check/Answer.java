package dev.sengi.engine.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.jspecify.annotations.Nullable;

/**
 * The records in an output folder, in no order. Two answers are compared by a sum of hashes; only if that differs are
 * they sorted, on disk, and gone through side by side.
 */
final class Answer {
    private static final int SORT_BYTES = 16 << 20;

    private interface Visitor {
        void visit(String file, String kind, String record) throws IOException;
    }

    private final Path folder;
    private final Set<String> ignored;
    private final Configuration conf;
    private final Path sorted;
    private @Nullable Long digest;

    /**
     * @param ignored paths within the folder
     * @param sorted where to keep the records once they are sorted
     */
    Answer(Path folder, Set<String> ignored, Configuration conf, Path sorted) {
        this.folder = folder;
        this.ignored = ignored;
        this.conf = conf;
        this.sorted = sorted;
    }

    /** In words; null if the other has the same records, rounding aside. */
    @Nullable
    String firstDifference(Answer other) throws IOException {
        if (digest() == other.digest()) {
            return null;
        }
        Pairing pairing = new Pairing();
        try (SequenceFile.Reader own = openSorted();
                SequenceFile.Reader others = other.openSorted()) {
            pairing.pairOff(() -> next(own), () -> next(others));
        }
        return pairing.firstDifference();
    }

    private long digest() throws IOException {
        if (digest == null) {
            long[] sum = {0};
            forEach((file, kind, record) -> sum[0] += hash(kind, record));
            digest = sum[0];
        }
        return digest;
    }

    private static long hash(String kind, String record) {
        long hash = kind.hashCode();
        for (int i = 0; i <= record.length(); i++) {
            hash = (hash + (i < record.length() ? record.charAt(i) : -1)) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    /** Which task wrote a record is no part of the answer, so a file's kind is its name without the task's number. */
    private void forEach(Visitor visitor) throws IOException {
        OutputRecords records = new OutputRecords(conf);
        for (Map.Entry<String, Path> file : OutputRecords.list(folder, conf).entrySet()) {
            if (!ignored.contains(file.getKey())) {
                String kind = file.getKey().replaceAll("(?<=part-|-[mr]-)[0-9]{5,}|[0-9]{5}(?=(\\.\\w+)*$)", "");
                records.read(file.getValue(), record -> visitor.visit(file.getKey(), kind, record));
            }
        }
    }

    private SequenceFile.Reader openSorted() throws IOException {
        FileSystem fs = sorted.getFileSystem(conf);
        if (!fs.exists(sorted)) {
            Path unsorted = sorted.suffix("-input");
            try (Writer writer = SequenceFile.createWriter(
                    conf,
                    Writer.file(unsorted),
                    Writer.keyClass(BytesWritable.class),
                    Writer.valueClass(BytesWritable.class),
                    Writer.compression(CompressionType.NONE))) {
                forEach((file, kind, record) -> writer.append(
                        bytes(new Line(file, kind, record).sortKey()), bytes(Line.pack(file, kind, record))));
            }
            Configuration sorting = new Configuration(conf);
            sorting.set("io.seqfile.local.dir", sorted.getParent().toUri().getPath());
            SequenceFile.Sorter sorter = new SequenceFile.Sorter(fs, BytesWritable.class, BytesWritable.class, sorting);
            sorter.setMemory(SORT_BYTES);
            sorter.sort(new Path[] {unsorted}, sorted, false);
            // The sorter writes nothing for no records.
            if (!fs.exists(sorted)) {
                fs.rename(unsorted, sorted);
            }
            fs.delete(unsorted, false);
        }
        return new SequenceFile.Reader(conf, SequenceFile.Reader.file(sorted));
    }

    private static BytesWritable bytes(String text) {
        return new BytesWritable(text.getBytes(ISO_8859_1));
    }

    private static @Nullable Line next(SequenceFile.Reader reader) throws IOException {
        BytesWritable value = new BytesWritable();
        return reader.next(new BytesWritable(), value)
                ? Line.unpack(new String(value.getBytes(), 0, value.getLength(), ISO_8859_1))
                : null;
    }
}
