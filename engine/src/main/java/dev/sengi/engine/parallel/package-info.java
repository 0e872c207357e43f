/**
 * Runs work side by side that Hadoop runs in a row, with the same result. The oldest piece of work runs on the job's real
 * objects. The others run ahead, on a guess of the state that they would find, and are kept only if the guess proves
 * right. Start reading at {@link Relay}; {@code docs/parallel.md} gives the idea.
 */
package dev.sengi.engine.parallel;
