/**
 * How many maps a job gets, and why. {@link dev.sengi.engine.plan.splits.SplitRule} retraces Hadoop's arithmetic, and
 * {@link dev.sengi.engine.plan.splits.Resplit} replaces its result when the user asks for a number.
 *
 * <p>Works on a job's configuration and submit folder alone, so it serves a cluster as well as this machine.
 */
package dev.sengi.engine.plan.splits;
