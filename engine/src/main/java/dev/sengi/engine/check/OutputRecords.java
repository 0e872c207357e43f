package dev.sengi.engine.check;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.LineReader;

/** Reads a job's output as records, whatever their compression and framing. A record has one character for each byte. */
final class OutputRecords {
    /** Begins the one record of a file in a format that is not known here. */
    static final String OPAQUE = "\0\0opaque ";

    private static final int SNIFFED_BYTES = 64;

    interface Sink {
        void accept(String record) throws IOException;
    }

    private final Configuration conf;
    private final CompressionCodecFactory codecs;

    OutputRecords(Configuration conf) {
        this.conf = conf;
        codecs = new CompressionCodecFactory(conf);
    }

    /** The files that a next job would read, by their paths within the folder. */
    static SortedMap<String, Path> list(Path folder, Configuration conf) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        FileSystem fs = folder.getFileSystem(conf);
        if (fs.exists(folder)) {
            addFiles(fs, folder, "", files);
        }
        return files;
    }

    void read(Path file, Sink sink) throws IOException {
        CompressionCodec codec = codecs.getCodec(file);
        try (InputStream stored = file.getFileSystem(conf).open(file);
                InputStream in = new BufferedInputStream(codec == null ? stored : codec.createInputStream(stored))) {
            in.mark(SNIFFED_BYTES);
            String start = new String(in.readNBytes(SNIFFED_BYTES), ISO_8859_1);
            in.reset();
            if (start.startsWith("SEQ\6")) {
                readPairs(file, sink);
            } else if (start.indexOf(0) >= 0 || start.startsWith("Obj\1")) {
                CheckedInputStream checked = new CheckedInputStream(in, new CRC32C());
                checked.transferTo(OutputStream.nullOutputStream());
                sink.accept(OPAQUE + "x"
                        + HexFormat.of().toHexDigits(checked.getChecksum().getValue()));
            } else {
                readLines(in, sink);
            }
        }
    }

    private static void addFiles(FileSystem fs, Path folder, String prefix, SortedMap<String, Path> files)
            throws IOException {
        for (FileStatus entry : fs.listStatus(folder)) {
            String name = entry.getPath().getName();
            boolean index = (name.equals(MapFile.INDEX_FILE_NAME) || name.equals(BloomMapFile.BLOOM_FILE_NAME))
                    && fs.exists(new Path(folder, MapFile.DATA_FILE_NAME));
            if (name.startsWith("_") || name.startsWith(".") || index) {
                continue;
            }
            if (entry.isDirectory()) {
                addFiles(fs, entry.getPath(), prefix + name + "/", files);
            } else {
                files.put(prefix + name, entry.getPath());
            }
        }
    }

    private static void readLines(InputStream in, Sink sink) throws IOException {
        LineReader lines = new LineReader(in);
        for (Text line = new Text(); lines.readLine(line) > 0; ) {
            sink.accept(new String(line.getBytes(), 0, line.getLength(), ISO_8859_1));
        }
    }

    private void readPairs(Path file, Sink sink) throws IOException {
        try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
            WritableText keys = new WritableText(reader.getKeyClass(), conf);
            WritableText values = new WritableText(reader.getValueClass(), conf);
            DataOutputBuffer key = new DataOutputBuffer();
            DataOutputBuffer value = new DataOutputBuffer();
            SequenceFile.ValueBytes stored = reader.createValueBytes();
            while (reader.nextRaw(key, stored) >= 0) {
                stored.writeUncompressedBytes(value);
                sink.accept(keys.of(key) + "\t" + values.of(value));
                key.reset();
                value.reset();
            }
        }
    }
}
