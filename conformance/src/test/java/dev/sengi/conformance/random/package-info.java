/** Seeded random jobs over every kind of key, compared with stock Hadoop. */
package dev.sengi.conformance.random;
