package dev.sengi.engine.plan.splits;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;

/** The bytes of a file from {@code start} up to {@code end}. */
record Piece(InputFile file, long start, long end) {
    Path path() {
        return file.path();
    }

    long bytes() {
        return end - start;
    }

    /** The machines that hold its first byte, near which a cluster will try to run the map. */
    String[] hosts(Configuration conf) throws IOException {
        BlockLocation[] blocks = file.status() instanceof LocatedFileStatus located
                ? located.getBlockLocations()
                : path().getFileSystem(conf).getFileBlockLocations(file.status(), start, 1);
        for (BlockLocation block : blocks) {
            if (start < block.getOffset() + block.getLength()) {
                return block.getHosts();
            }
        }
        return new String[0];
    }
}
