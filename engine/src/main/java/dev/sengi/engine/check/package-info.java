/**
 * Tells whether a job would give the same answer on a cluster. Start reading at {@link dev.sengi.engine.check.Check}.
 *
 * <p>It reads the job's code through the classes package, runs the job again as ordinary jobs of the run package, and
 * compares their output. The exit code is the command's business.
 */
package dev.sengi.engine.check;
