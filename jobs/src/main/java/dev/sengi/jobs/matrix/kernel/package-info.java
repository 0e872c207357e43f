/**
 * The dense product in memory: {@link dev.sengi.jobs.matrix.kernel.Tile} feeds packed panels to a {@link
 * dev.sengi.jobs.matrix.kernel.Kernel}.
 *
 * <p>Opens no files and knows no tasks. Only the two vector kernels touch the Vector API; the build compiles them
 * apart, and {@link dev.sengi.jobs.matrix.kernel.Kernels} finds them by name.
 */
package dev.sengi.jobs.matrix.kernel;
