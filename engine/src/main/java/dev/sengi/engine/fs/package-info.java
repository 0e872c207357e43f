/**
 * What a job needs of the local disk.
 *
 * <ul>
 *   <li>{@link dev.sengi.engine.fs.LocalFiles}: Hadoop's {@code file:} system without child processes or native code.
 *   <li>{@link dev.sengi.engine.fs.Scratch}: the process's private folder, and its removal however the process ends.
 *   <li>{@link dev.sengi.engine.fs.JobCache}: the distributed cache and its links in the working folder.
 * </ul>
 *
 * <p>Knows nothing of tasks, and decides nothing about what is stored in scratch.
 */
package dev.sengi.engine.fs;
