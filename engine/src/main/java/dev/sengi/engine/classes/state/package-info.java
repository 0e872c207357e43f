/**
 * Finds the state that a job's tasks share, by reading their bytecode. Start reading at {@link
 * dev.sengi.engine.classes.state.SharedState}; it runs none of the job's code.
 *
 * <p>{@code Reach} finds the methods that tasks can run. If they touch a static that could change, {@code Flow} follows
 * the objects in it and records each read and write, {@code Overwrites} works out which reads can see an earlier
 * task's writes, and {@code DriverCode} whether anything else looks. Classes that {@code Origin} trusts are never read:
 * {@code Library} and {@code Effects} say what their methods do.
 *
 * <p>This runs before every job, mostly in a cold JVM, hence loops and no streams.
 */
package dev.sengi.engine.classes.state;
