/**
 * What happens to jobs, as values and events, and the words that messages share. Progress bars, failure messages and
 * reports are drawn from these. Start reading at {@link dev.sengi.engine.observe.JobObserver}.
 */
package dev.sengi.engine.observe;
