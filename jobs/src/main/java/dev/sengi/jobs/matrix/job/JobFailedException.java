package dev.sengi.jobs.matrix.job;

import java.io.IOException;

/** A task failed. Whoever observes jobs, as the command does, has been told why already. */
public final class JobFailedException extends IOException {
    private static final long serialVersionUID = 1;

    JobFailedException(String failureInfo) {
        super("the matrix product failed: " + failureInfo);
    }
}
