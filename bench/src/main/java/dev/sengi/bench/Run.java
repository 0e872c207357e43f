package dev.sengi.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What one process took.
 *
 * @param seconds from its start to its exit, unless it printed a line {@code seconds: X} to time only a part
 * @param cpuSeconds user and system time of the whole process, with its children
 * @param peakBytes the most resident memory that it, or any one of its children, held
 * @param notes what it printed in lines that start with {@code note: }
 */
record Run(double seconds, double cpuSeconds, long peakBytes, List<String> notes) {
    /** Java cannot ask for the peak memory of a child. Where {@code time} is BSD's, GNU's is called {@code gtime}. */
    private static final String GNU_TIME = System.getProperty("os.name").equals("Linux") ? "time" : "gtime";

    private static final int LOG_LINES_SHOWN = 20;

    /** Runs the command in {@code folder}, and leaves its {@code stdout} and {@code stderr} there. */
    static Run of(List<String> command, Path folder) throws IOException {
        Path usage = folder.resolve("usage");
        Path stdout = folder.resolve("stdout");
        Path stderr = folder.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(
                        Contenders.join(List.of(GNU_TIME, "-f", "%U %S %M", "-o", usage.toString()), command))
                .directory(folder.toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile());
        // The settings of an installed Hadoop would reach some contenders and not others.
        builder.environment().keySet().removeIf(name -> name.startsWith("HADOOP_"));

        long start = System.nanoTime();
        int status = builder.start().onExit().join().exitValue();
        double elapsed = (System.nanoTime() - start) / 1e9;

        if (status != 0) {
            List<String> log = lines(stderr);
            throw new BenchException("exit status " + status + " from " + quote(command) + "\nthe end of " + stderr
                    + ":\n" + String.join("\n", log.subList(Math.max(0, log.size() - LOG_LINES_SHOWN), log.size())));
        }
        String[] used = Files.readString(usage).strip().split(" ");
        List<String> reported = linesAfter("seconds: ", stdout);
        return new Run(
                reported.isEmpty() ? elapsed : Double.parseDouble(reported.get(0)),
                Double.parseDouble(used[0]) + Double.parseDouble(used[1]),
                Long.parseLong(used[2]) * 1024,
                linesAfter("note: ", stdout));
    }

    /** The command as a POSIX shell needs it. */
    static String quote(List<String> command) {
        return command.stream()
                .map(word -> word.matches("[\\w/.,:=+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    private static List<String> linesAfter(String prefix, Path file) throws IOException {
        return lines(file).stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    private static List<String> lines(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8).lines().toList();
    }
}
