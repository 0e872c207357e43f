/** Lone maps and reducers that share their records among several threads. */
package dev.sengi.conformance.lanes;
