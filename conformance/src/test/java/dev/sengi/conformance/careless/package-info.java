/**
 * Whole programs, composed from a seed out of the idioms of careless jobs, and compared with stock Hadoop. Start at
 * {@link dev.sengi.conformance.careless.Series}. The idioms are this package's resources.
 */
package dev.sengi.conformance.careless;
