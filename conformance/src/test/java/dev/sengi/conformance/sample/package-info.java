/** Small parts that the tests build their jobs from. */
package dev.sengi.conformance.sample;
