/** What tasks see of the distributed cache. */
package dev.sengi.conformance.cache;
