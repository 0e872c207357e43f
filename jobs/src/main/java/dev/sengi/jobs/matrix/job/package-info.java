/**
 * The Hadoop job: each map computes one block of the result, and nothing is shuffled. Start reading at
 * {@link dev.sengi.jobs.matrix.job.ProductJob}.
 *
 * <p>Tasks learn all they need from the {@link dev.sengi.jobs.matrix.job.Plan} file and share no memory. They use no
 * class of Sengi's engine, so the jar of the jobs is all that a cluster needs.
 */
package dev.sengi.jobs.matrix.job;
