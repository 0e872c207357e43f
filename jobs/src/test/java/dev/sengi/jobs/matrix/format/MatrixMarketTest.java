package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.config.Settings;
import dev.sengi.jobs.matrix.Fixtures;
import dev.sengi.jobs.matrix.MatrixFiles;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatrixMarketTest extends MatrixFiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            array real general/% a "comment//2 3/1/4/2/5/3/6/                 | 1,2,3/4,5,6
            array integer symmetric/3 3/1/2/3/4/5/6                           | 1,2,3/2,4,5/3,5,6
            array real skew-symmetric/3 3/2/3/5                               | 0,-2,-3/2,0,-5/3,5,0
            coordinate real general/ 2  3  3/2 3 1.5/1 1 -1D1/2 3 1           | -10,0,0/0,0,2.5
            COORDINATE Real Symmetric/2 2 2/2 1 7/2 2 3                       | 0,7/7,3
            coordinate real symmetric/2 2 1/1 2 7                             | 0,7/7,0
            coordinate integer skew-symmetric/2 2 1/2 1 7                     | 0,-7/7,0
            coordinate pattern symmetric/2 2 2/1 1/2 1                        | 1,1/1,0
            coordinate real general/1 2 0                                     | 0,0
            """)
    void readsEveryKind(String lines, String rows) throws Exception {
        double[][] expected = Fixtures.read(write("expected.csv", rows.replace('/', '\n')), conf);
        assertThat(load(write("m.mtx", "%%MatrixMarket matrix " + lines.replace("/", "\r\n"))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vector real general/1 1/1                          | line 1: expected a banner
            coordinate complex general/1 1 1/1 1 1 1           | must be real
            array real general/                                | ends before the line of sizes
            array real general/2 2/1/2/3                       | line 5: the file is truncated: it ends after 3 of its 4
            array real general/2000000000 2000000000/1         | truncated
            array real symmetric/2000000000 2000000000/1       | truncated
            coordinate real general/2 2 999999999999999/1 1 1  | truncated
            coordinate real general/3000000000 2 0             | 3000000000 rows
            coordinate real general/2 2/1 1 1                  | line 2: expected the numbers
            coordinate real general/2 2 1/1 1 1/2 2 2          | line 4: more follows
            coordinate real general/2 2 1/0 1 1                | line 3: the row index is 0
            coordinate real general/2 2 1/1 3 1                | the column index is 3
            coordinate real general/2 2 1/1 1                  | line 3: the line has 2 numbers
            coordinate real general/2 2 1/1 1 one              | line 3, column 3: "one"
            coordinate real symmetric/2 3 0                    | must be square
            coordinate real symmetric/2 2 2/2 1 5/1 2 5        | line 4: entries lie on both sides
            coordinate real skew-symmetric/2 2 1/1 1 5         | diagonal
            """)
    void namesWhatItCannotRead(String lines, String message) throws IOException {
        assertRefused(write("m.mtx", "%%MatrixMarket matrix " + lines.replace('/', '\n')), message);
    }

    @Test
    void sortsAndAddsEntriesThroughManyRunsInTheOrderGiven() throws Exception {
        int count = 320_000;
        double[][] expected = new double[300][200];
        StringBuilder text =
                new StringBuilder("%%MatrixMarket matrix coordinate real general\n300 200 " + count + "\n");
        for (int i = 0; i < count; i++) {
            int row = random.nextInt(300);
            int column = random.nextInt(200);
            int tenths = random.nextInt(1000);
            expected[row][column] += tenths / 10.0;
            text.append(row + 1)
                    .append(' ')
                    .append(column + 1)
                    .append(' ')
                    .append(tenths)
                    .append("e-1\n");
        }
        conf.set(Settings.MEMORY, "1m");
        assertThat(load(write("m.mtx", text.toString()))).isEqualTo(expected);
    }
}
