package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackingTest extends MatrixFiles {
    private static final double[][] CELLS = {{1.5, -2, 3000}, {0.25, 5, 6e-7}};

    @ParameterizedTest
    @CsvSource({"gzip, a.csv", "gzip, a.npy.gz", "gzip, a.bz2", "bzip2, a.csv", "bzip2, a.gz", "deflate, a.deflate"})
    void readsEveryFormatCompressedUnderAnyName(String codec, String name) throws Exception {
        for (byte[] content :
                new byte[][] {bytes(Fixtures.csv(CELLS)), bytes(Fixtures.mtxArray(CELLS)), Fixtures.npy(CELLS, false)
                }) {
            assertThat(load(write(name, compressed(codec, content)))).isEqualTo(CELLS);
        }
    }

    /** As after a download that unpacked it. */
    @Test
    void readsPlainTextUnderACodecsSuffix() throws Exception {
        assertThat(load(write("a.csv.gz", Fixtures.csv(CELLS)))).isEqualTo(CELLS);
    }

    @ParameterizedTest
    @CsvSource({
        "a.csv.xz, fd377a585a000004e6d6, compressed with xz",
        "a.npy, fd377a585a000004e6d6, compressed with xz",
        "a.csv.zst, 28b52ffd2408410000, compressed with zstd",
        "a.csv.lz4, 04224d186440a70800, compressed with lz4",
        "a.xlsx, 504b030414000000, workbook",
        "a.parquet, 504152311504, Parquet",
        "a.h5, 894844460d0a1a0a, HDF5",
        "a.pkl, 800495aa02, pickle",
        "a.csv, 31002c0032000a00, UTF-16",
        "a.bin, 000000000000f83f, binary"
    })
    void namesAFormatThatItCannotRead(String name, String start, String message) throws IOException {
        assertRefused(write(name, HexFormat.of().parseHex(start)), message);
    }

    @Test
    void namesWhatIsWrongInsideACompressedFile() throws IOException {
        byte[] npy = compressed("gzip", Fixtures.npy(Fixtures.random(random, 30, 30, 1), false));

        assertRefused(write("a.npy.gz", Arrays.copyOf(npy, npy.length / 2)), "truncated");
        assertRefused(write("a.npy.gz.gz", compressed("gzip", npy)), "compressed twice");
        assertRefused(write("a.rds", compressed("gzip", bytes("X\n\0\0\0\3"))), "R's own");
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private byte[] compressed(String codec, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out =
                new CompressionCodecFactory(conf).getCodecByName(codec).createOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
