/**
 * Runs the scripts of Hadoop Streaming jobs. Start reading at {@link dev.sengi.engine.streaming.ScriptJob}.
 *
 * <p>Streaming's own classes cannot watch a script, keep no stderr and kill no child, so stand-ins
 * take their place inside each task. Options, formats and the binary protocols remain Hadoop's. The Streaming jar is
 * optional: nothing here loads it for another kind of job.
 */
package dev.sengi.engine.streaming;
