/**
 * Jobs as users write them. They depend on Hadoop alone, and run unchanged on Sengi, on Hadoop's local runner and on a
 * cluster.
 *
 * <p>Hadoop promises no order among a key's values, so each job's output is the same in any order.
 */
package dev.sengi.examples;
