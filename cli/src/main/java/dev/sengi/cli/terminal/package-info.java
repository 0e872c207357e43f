/**
 * What the command writes to standard error: progress, summaries, the log and errors. Start reading at {@link
 * dev.sengi.cli.terminal.Display}.
 */
package dev.sengi.cli.terminal;
