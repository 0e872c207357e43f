/**
 * A job's life: set up, run the two phases on worker threads, commit or abort, clean up. Start reading at
 * {@link dev.sengi.engine.run.JobRun}. Clients and observers see only its {@link dev.sengi.engine.run.JobState}.
 */
package dev.sengi.engine.run;
