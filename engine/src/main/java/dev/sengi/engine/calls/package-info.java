/**
 * Points a job's hot calls at cheaper exact equivalents. Start reading at {@link dev.sengi.engine.calls.CheaperCalls}.
 * The other public classes are public only because rewritten code calls them.
 */
package dev.sengi.engine.calls;
