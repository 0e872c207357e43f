/** Classes of Hadoop's own test suite, run on Sengi from the published jar. */
package dev.sengi.conformance.suite;
