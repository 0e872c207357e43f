/**
 * Proves from bytecode that a job's comparator may be given a shortcut. Start reading at {@link
 * dev.sengi.engine.comparison.ComparisonProof}. Whatever is not understood fails the proof, and costs only speed.
 */
package dev.sengi.engine.comparison;
