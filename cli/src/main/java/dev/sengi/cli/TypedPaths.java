package dev.sengi.cli;

import dev.sengi.engine.fs.Globs;
import java.io.IOException;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.ExitCode;

/** Paths from the command line. Hadoop takes a colon for the end of a scheme, at times even within a path. */
final class TypedPaths {
    private TypedPaths() {}

    /** Only a colon that a slash follows ends a scheme. */
    static Path of(String typed) {
        int colon = typed.indexOf(':');
        boolean inFirstName = colon >= 0 && typed.lastIndexOf('/', colon) < 0 && !typed.startsWith("/", colon + 1);
        return new Path(inFirstName && !Path.isWindowsAbsolutePath(typed, false) ? "./" + typed : typed);
    }

    /** An input that exists stands for itself, though it be named {@code data[1].txt}. Any other is a glob. */
    static Path asPattern(Path input, Configuration conf) throws IOException {
        FileSystem files = input.getFileSystem(conf);
        Path whole = files.makeQualified(input);
        Path literal = Globs.literal(whole);
        return !literal.equals(whole) && files.exists(whole) ? literal : input;
    }

    /** For a file that is written, whose checksum Hadoop could not name. */
    static Path ofOutputFile(String typed) {
        Path path = of(typed);
        if (path.getName().contains(":")) {
            throw colonIn(path.getName());
        }
        return path;
    }

    /** Throws a clear error if that is what Hadoop's failure means. */
    static void explainColon(Throwable failure) {
        if (failure.getCause() instanceof URISyntaxException syntax
                && syntax.getInput().contains(":")
                && syntax.getReason().startsWith("Relative path")) {
            throw colonIn(syntax.getInput());
        }
    }

    private static CommandException colonIn(String name) {
        return new CommandException(
                ExitCode.SOFTWARE,
                "Hadoop cannot use a path with the name \"" + name + "\", because of its colon",
                "rename it, or give a link to it whose path has no colon");
    }
}
