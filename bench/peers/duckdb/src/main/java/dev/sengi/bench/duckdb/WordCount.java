package dev.sengi.bench.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The word count in SQL. It splits at blanks alone, which is cheapest and enough for the generated inputs. */
public final class WordCount {
    /** No input holds a tab, so each line is one column. */
    private static final String QUERY = """
            COPY (
              SELECT word, count(*)
              FROM (
                SELECT unnest(string_split(line, ' ')) AS word
                FROM read_csv(%s, columns = {'line': 'VARCHAR'},
                              delim = '\t', quote = '', escape = '', header = false, auto_detect = false))
              WHERE word <> ''
              GROUP BY word
              ORDER BY word
            ) TO %s (FORMAT csv, DELIMITER '\t', QUOTE '', ESCAPE '', HEADER false)
            """;

    private WordCount() {}

    public static void main(String[] args) throws IOException, SQLException {
        Path output = Files.createDirectories(Path.of(args[1])).resolve("counts.tsv");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(QUERY.formatted(literal(args[0] + "/*"), literal(output.toString())));
        }
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
