/** Jobs that keep things in static fields. Each driver first puts back what the run on the other engine changed. */
package dev.sengi.conformance.state;
