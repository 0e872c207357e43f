/**
 * Matrices in files that tasks can read piece by piece, whatever their size. Start reading at
 * {@link dev.sengi.jobs.matrix.store.Matrix}.
 *
 * <p>The format package brings users' files into this form, in place where it can. Readers, cursors and buffers belong
 * to one thread at a time.
 */
package dev.sengi.jobs.matrix.store;
