/** Jobs that keep things in static fields. */
package dev.sengi.conformance.state;
