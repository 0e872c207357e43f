/**
 * Holds Sengi to stock Hadoop's answers. This package is the harness, which starts at {@link
 * dev.sengi.conformance.Oracle}; the tests are in the packages below it.
 */
package dev.sengi.conformance;
