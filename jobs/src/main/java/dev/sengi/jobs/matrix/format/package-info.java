/**
 * Users' matrix files: {@link dev.sengi.jobs.matrix.format.Operand} reads them and
 * {@link dev.sengi.jobs.matrix.format.Result} writes them.
 *
 * <p>Runs in the driver alone, and finds every fault in a file before a task starts. No size that a file states is
 * allocated: memory follows the bytes that are really there.
 */
package dev.sengi.jobs.matrix.format;
