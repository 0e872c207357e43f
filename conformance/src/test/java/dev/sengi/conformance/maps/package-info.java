/** {@code sengi.maps} and {@code sengi.explain}: other splits than Hadoop's, the same records, and the reasons. */
package dev.sengi.conformance.maps;
