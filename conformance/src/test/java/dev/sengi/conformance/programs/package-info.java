/** Whole programs: Hadoop's examples, Sengi's, and jobs written without care. */
package dev.sengi.conformance.programs;
