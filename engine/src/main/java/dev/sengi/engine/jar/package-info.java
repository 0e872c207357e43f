/**
 * Loads a job's classes, decides what they see, and has them rewritten as they load. Start reading at {@link
 * dev.sengi.engine.jar.JobJarLoader}. Hadoop's own classes and the jar on disk are never changed.
 */
package dev.sengi.engine.jar;
