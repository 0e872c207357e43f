package dev.sengi.engine.streaming;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.LineReader;
import org.slf4j.LoggerFactory;

/** A script's stderr. Counter and status lines go to the task; the rest is shown, and its end kept for a failure. */
final class ScriptErrors {
    private static final int KEPT_LINES = 20;
    private static final int KEPT_CHARACTERS = 500;
    private static final int READ_BYTES = 8 << 10;

    private final String prefix;
    private final Deque<String> lastLines = new ArrayDeque<>();

    ScriptErrors(Configuration conf) {
        prefix = conf.get("stream.stderr.reporter.prefix", "reporter:");
    }

    void readAll(InputStream stderr, Reporter reporter) throws IOException {
        LineReader lines = new LineReader(stderr, READ_BYTES);
        for (Text text = new Text(); lines.readLine(text) > 0; ) {
            String line = text.toString();
            if (!line.startsWith(prefix)) {
                System.err.println(line);
                keep(line);
            } else if (!report(line.substring(prefix.length()), reporter)) {
                LoggerFactory.getLogger(ScriptErrors.class)
                        .warn("Expected counter:GROUP,NAME,AMOUNT or status:TEXT in a script's line: {}", line);
            }
        }
    }

    /** For the end of a message: empty if the script wrote nothing. */
    synchronized String tail() {
        return lastLines.isEmpty() ? "" : "\nThe end of its stderr:\n    " + String.join("\n    ", lastLines);
    }

    private synchronized void keep(String line) {
        if (lastLines.size() == KEPT_LINES) {
            lastLines.removeFirst();
        }
        lastLines.addLast(line.length() > KEPT_CHARACTERS ? line.substring(0, KEPT_CHARACTERS) + "..." : line);
    }

    private static boolean report(String request, Reporter reporter) {
        String argument = request.substring(request.indexOf(':') + 1).trim();
        if (request.startsWith("status:")) {
            reporter.setStatus(argument);
            return true;
        }
        String[] fields = argument.split(",");
        if (!request.startsWith("counter:") || fields.length != 3) {
            return false;
        }
        try {
            reporter.incrCounter(fields[0], fields[1], Long.parseLong(fields[2]));
            return true;
        } catch (NumberFormatException e) {
            return false;
        }
    }
}
