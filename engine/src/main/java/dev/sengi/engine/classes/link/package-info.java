/**
 * Loads a job's jar and rewrites its classes as they load. Start reading at {@link
 * dev.sengi.engine.classes.link.JobJarLoader}.
 *
 * <p>There are two kinds of rewrite: hot calls are pointed at cheaper exact equivalents, and code built for Hadoop 1 is
 * relinked. The other public classes here are public only because rewritten code calls them. Hadoop's own classes and
 * the jar on disk are never changed.
 */
package dev.sengi.engine.classes.link;
