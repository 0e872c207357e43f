/** Which engine takes a job, tried in child JVMs with different class paths. */
package dev.sengi.conformance.provider;
