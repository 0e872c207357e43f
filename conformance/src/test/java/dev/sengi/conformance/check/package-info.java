/** The check: what it must find, what it must pass, and what it must leave alone. */
package dev.sengi.conformance.check;
