package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyTest extends MatrixFiles {
    @ParameterizedTest
    @CsvSource({
        "<f2, 00c10100, -2.5, 0x1p-24",
        "<f2, 00fc007e, -Infinity, NaN",
        "<f4, 0000c03f000000c0, 1.5, -2",
        ">f8, 3ff8000000000000c000000000000000, 1.5, -2",
        "|i1, ff02, -1, 2",
        "|u1, ff02, 255, 2",
        "|b1, 0100, 1, 0",
        ">i2, ffff0100, -1, 256",
        "<u2, ffff0100, 65535, 1",
        "<i4, ffffffff01000000, -1, 1",
        "<u4, ffffffff01000000, 4294967295, 1",
        "<i8, ffffffffffffffff0000000001000000, -1, 4294967296",
        "<u8, ffffffffffffffff0100000000000000, 0x1p64, 1"
    })
    void readsEveryTypeOfCell(String type, String bytes, double first, double second) throws Exception {
        assertThat(load(write(
                        "no-extension",
                        Fixtures.npy(type, false, "(1, 2)", HexFormat.of().parseHex(bytes)))))
                .isEqualTo(new double[][] {{first, second}});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <f8  | (2, 2)                   | truncated: its header says 2 x 2, but it ends after 2 cells
            <f8  | (2000000000, 2000000000) | truncated
            <f8  | (99999999999, 1)         | 99999999999 rows
            <f8  | (1, 1)                   | more data follows
            <f8  | (0, 2)                   | 0 rows
            <f8  | (1, 1, 2)                | one or two dimensions
            <f8  | ()                       | one or two dimensions
            <c16 | (1, 1)                   | "c16"
            """)
    void namesWhatItCannotRead(String type, String shape, String message) throws IOException {
        assertRefused(write("m.npy", Fixtures.npy(type, false, shape, new byte[16])), message);
    }
}
