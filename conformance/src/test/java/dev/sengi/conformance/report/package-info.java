/** The report, as a browser shows it. */
package dev.sengi.conformance.report;
