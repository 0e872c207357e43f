package dev.sengi.jobs.matrix.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.jobs.matrix.MatrixFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A row without numbers, in every place of tables as tools save them, is never left out of the middle. */
class MissingRowsTest extends MatrixFiles {
    private static final int ROWS = 3;
    private static final List<String> NO_NUMBERS = List.of(
            "#N/A",
            "#NV",
            "#WERT!",
            "#DIV/0!",
            "#¿NOMBRE?",
            "#ЗНАЧ!",
            "#Н/Д",
            "#SAKNAS",
            "#####",
            "Err:502",
            "Fehler:502",
            "NA",
            "<NA>",
            "None",
            "missing",
            "WAHR",
            "-",
            "np.float64(1.5)",
            "np.int64(3)",
            "Decimal('1.5')",
            "tensor(1.5000)",
            "EUR1.50");

    /**
     * @param header with each column's name as %s, or empty
     * @param index what starts a row, with its number as %s
     */
    record Style(String separator, int columns, String header, String index) {
        /** The row at {@code place} has {@code cell} in every column. */
        String table(int place, String cell) {
            List<String> lines = new ArrayList<>();
            if (!header.isEmpty()) {
                List<String> names = List.of("a", "b", "c").subList(0, columns);
                lines.add(header.formatted(String.join(separator, names)));
            }
            for (int row = 0; row < ROWS; row++) {
                String text = row == place ? cell : (5 + row) + ".5";
                lines.add(index.formatted(row) + String.join(separator, Collections.nCopies(columns, text)));
            }
            return String.join("\n", lines) + "\n";
        }

        String line(int place) {
            return "line " + (place + (header.isEmpty() ? 1 : 2));
        }
    }

    static Stream<Style> styles() {
        return Stream.of(1, 2, 3)
                .flatMap(columns -> Stream.of(
                        new Style(",", columns, "", ""),
                        new Style(";", columns, "", ""),
                        new Style("\t", columns, "", ""),
                        new Style(",", columns, "%s", ""),
                        new Style("\t", columns, "%s", ""),
                        // pandas
                        new Style(",", columns, ",%s", "%s,"),
                        new Style(",", columns, ",%s", "row%s,"),
                        new Style(";", columns, "day;%s", "2024-01-1%s;"),
                        new Style(" ", columns, " %s", "row%s "),
                        // R's write.csv and write.table
                        new Style(",", columns, "\"\",%s", "\"%s\","),
                        new Style("\t", columns, "%s", "\"row%s\"\t")));
    }

    @ParameterizedTest
    @MethodSource("styles")
    void aRowOfErrorValuesIsRefusedWithItsLine(Style style) throws Exception {
        assertThat(load(write("sound.csv", style.table(-1, "")))).hasDimensions(ROWS, style.columns());
        for (String cell : NO_NUMBERS) {
            for (int place = 0; place < ROWS; place++) {
                assertRefused(save(style, place, cell), style.line(place));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("styles")
    void aRowOfEmptyCellsIsSkippedOnlyOutsideTheTable(Style style) throws Exception {
        boolean bare = style.index().isEmpty();
        for (int place = 0; place < ROWS; place++) {
            Path file = save(style, place, bare && style.columns() == 1 ? "\"\"" : "");
            if (bare && (place == ROWS - 1 || place == 0 && style.header().isEmpty())) {
                assertThat(load(file)).hasDimensions(ROWS - 1, style.columns());
            } else {
                assertRefused(file, style.line(place));
            }
        }
    }

    private Path save(Style style, int place, String cell) throws IOException {
        return write("table.csv", style.table(place, cell));
    }
}
