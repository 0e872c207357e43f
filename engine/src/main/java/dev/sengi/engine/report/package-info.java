/**
 * One HTML page about the jobs of a run. Start reading at {@link dev.sengi.engine.report.Report}, an observer.
 *
 * <p>The page has no scripts and loads nothing. Every text in it goes through {@link dev.sengi.engine.report.Html}.
 */
package dev.sengi.engine.report;
