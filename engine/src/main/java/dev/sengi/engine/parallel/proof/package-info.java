/**
 * What a job's bytecode shows without being run. Start reading at {@link Proofs}. Every answer rests on one {@link
 * Closure} of the methods that can be reached, and on the allow-list. Whatever cannot be seen counts against the job.
 *
 * <p>This runs as a job is submitted, in a cold JVM, so it uses no streams or lambdas. Class names have slashes.
 */
package dev.sengi.engine.parallel.proof;
