/** What a failed job tells its driver, and what it leaves behind. */
package dev.sengi.conformance.failure;
