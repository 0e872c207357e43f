package dev.sengi.cli.terminal;

/** How much the command says. Failures are shown at every level. */
public enum Verbosity {
    /** Warnings and errors. */
    QUIET,
    /** Also progress, Sengi's notices, a summary of each job and the job's own log. */
    NORMAL,
    /** Also Hadoop's log, in place of the progress bar. */
    VERBOSE
}
