/**
 * Word count with the output of Hadoop's example, but on bytes rather than lines and strings. Start reading at {@link
 * dev.sengi.jobs.wordcount.WordCount}.
 *
 * <p>Its tasks use only Hadoop's API, so they run on any engine.
 */
package dev.sengi.jobs.wordcount;
