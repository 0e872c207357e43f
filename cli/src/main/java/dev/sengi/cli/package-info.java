/**
 * The {@code sengi} command: its options, and one class for each subcommand. Start reading at {@link
 * dev.sengi.cli.Main}.
 *
 * <p>Standard output and the exit code belong to the driver. Sengi's own words go to standard error.
 */
package dev.sengi.cli;
