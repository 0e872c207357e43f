/** What tasks see of the distributed cache, and that neither it nor the file system starts a process. */
package dev.sengi.conformance.cache;
