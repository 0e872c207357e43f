package dev.sengi.engine.plan.splits;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Keeps cuts out of record delimiters of several bytes. Hadoop's reader, started inside three line feeds, pairs them
 * differently from one that started before them, and a record is read twice.
 */
final class DelimiterCuts {
    private static final String DELIMITER = "textinputformat.record.delimiter";

    private DelimiterCuts() {}

    static boolean areNeeded(Configuration conf) {
        return delimiterBytes(conf).length() > 1;
    }

    /** Neighbours move their common edge alike. A piece that becomes empty lies past offset 0, and so reads nothing. */
    static List<List<Piece>> move(List<List<Piece>> shares, Configuration conf) throws IOException {
        List<List<Piece>> moved = new ArrayList<>();
        for (List<Piece> share : shares) {
            List<Piece> pieces = new ArrayList<>();
            for (Piece piece : share) {
                InputFile file = piece.file();
                pieces.add(new Piece(file, safeCut(file, piece.start(), conf), safeCut(file, piece.end(), conf)));
            }
            moved.add(pieces);
        }
        return moved;
    }

    /** The first offset from {@code cut} on that has no byte of the delimiter on either side. */
    private static long safeCut(InputFile file, long cut, Configuration conf) throws IOException {
        if (cut == 0 || cut == file.bytes()) {
            return cut;
        }
        String delimiter = delimiterBytes(conf);
        try (FSDataInputStream raw = file.path().getFileSystem(conf).open(file.path())) {
            raw.seek(cut - 1);
            InputStream in = new BufferedInputStream(raw);
            boolean clearBefore = false;
            for (long at = cut - 1; at < file.bytes(); at++) {
                boolean clear = delimiter.indexOf(in.read()) < 0;
                if (clear && clearBefore) {
                    return at;
                }
                clearBefore = clear;
            }
            return file.bytes();
        }
    }

    /** One character for each byte. */
    private static String delimiterBytes(Configuration conf) {
        return new String(conf.get(DELIMITER, "").getBytes(UTF_8), ISO_8859_1);
    }
}
