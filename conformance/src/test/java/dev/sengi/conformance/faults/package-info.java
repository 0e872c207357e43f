/** Whatever goes wrong, a job ends with the right output or a reported failure, and leaves nothing behind. */
package dev.sengi.conformance.faults;
