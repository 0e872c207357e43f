/**
 * Sengi as Hadoop's client sees it: the provider that takes jobs, and the answers to the client's questions about them.
 * Start reading at {@link dev.sengi.engine.submit.SengiProvider}.
 */
package dev.sengi.engine.submit;
