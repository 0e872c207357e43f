package dev.sengi.cli;

import dev.sengi.cli.startup.HadoopStartup;
import java.io.IOException;

/**
 * A picocli {@code @Command} that {@link SengiCommand} lists. To refuse its arguments with one line and the usage, it
 * throws {@link UsageException}; for any other error that is the user's to fix, {@link CommandException}.
 *
 * <p>Every subcommand is constructed in every run, so constructors and field types should load little.
 */
interface Subcommand {
    /** Returns the exit code. The global options are in force, and {@code new Configuration()} holds each -D. */
    int run() throws Throwable;

    /** Called before {@link #run}. A command that opens no file through Hadoop overrides it to do nothing. */
    default void prepare() throws IOException {
        HadoopStartup.finish();
    }
}
