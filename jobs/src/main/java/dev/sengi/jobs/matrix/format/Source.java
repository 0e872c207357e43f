package dev.sengi.jobs.matrix.format;

import dev.sengi.jobs.matrix.store.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/**
 * One input file.
 *
 * @param name as the user wrote it
 */
record Source(String name, FileStatus status, Workspace workspace) {
    Path path() {
        return status.getPath();
    }

    long length() {
        return status.getLen();
    }

    FSDataInputStream open() throws IOException {
        return path().getFileSystem(workspace.conf()).open(path());
    }

    /** The first bytes, one char each. */
    String start(int bytes) throws IOException {
        try (InputStream in = open()) {
            return new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1);
        }
    }

    /** UTF-8, or what a byte order mark says; decompressed if the name ends in a codec's suffix. */
    BufferedReader text() throws IOException {
        CompressionCodec codec = new CompressionCodecFactory(workspace.conf()).getCodec(path());
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(codec == null ? open() : codec.createInputStream(open()))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new BufferedReader(new InputStreamReader(in, in.hasBOM() ? in.getBOMCharsetName() : "UTF-8"));
    }

    BadMatrixException fault(String what) {
        return new BadMatrixException(name + ": " + what);
    }

    BadMatrixException fault(String place, String what) {
        return new BadMatrixException(name + ", " + place + ": " + what);
    }
}
