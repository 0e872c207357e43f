package dev.sengi.engine.plan.splits;

import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One file of a job's input.
 *
 * @param whyWhole why it cannot be cut, as a clause such as "its codec, GzipCodec, cannot start in the middle"
 */
public record InputFile(FileStatus status, @Nullable String whyWhole) {
    public Path path() {
        return status.getPath();
    }

    public long bytes() {
        return status.getLen();
    }

    public long blockBytes() {
        return status.getBlockSize();
    }

    public boolean canBeCut() {
        return whyWhole == null;
    }

    public boolean isLocal() {
        return "file".equals(path().toUri().getScheme());
    }
}
