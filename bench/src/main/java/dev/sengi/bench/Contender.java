package dev.sengi.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One way to do a workload: a command line.
 *
 * @param optional whether it runs only when {@code --only} names it
 */
record Contender(String name, Kind kind, boolean optional, Command command) {
    /** In an argument, stands for the input folder. */
    static final String IN = "{in}";
    /** In an argument, stands for the output folder, which does not exist yet. */
    static final String OUT = "{out}";

    enum Kind {
        SENGI,
        /** Stock Hadoop on the same job: Sengi's output must also have the same file names. */
        HADOOP,
        /** Any other peer: it names and divides its output files as it likes. */
        OTHER
    }

    /** Lazy, so that only the programs of the chosen contenders are built. */
    @FunctionalInterface
    interface Command {
        List<String> arguments(Programs programs) throws IOException;
    }

    Contender(String name, Kind kind, Command command) {
        this(name, kind, false, command);
    }

    Contender onRequest() {
        return new Contender(name, kind, true, command);
    }

    boolean isPeer() {
        return kind != Kind.SENGI;
    }

    List<String> commandLine(Programs programs, Path input, Path output) throws IOException {
        return command.arguments(programs).stream()
                .map(argument -> argument.replace(IN, input.toString()).replace(OUT, output.toString()))
                .toList();
    }
}
