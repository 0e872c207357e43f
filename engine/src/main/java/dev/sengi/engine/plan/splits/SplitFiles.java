package dev.sengi.engine.plan.splits;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.lib.CombineFileSplit;
import org.apache.hadoop.mapreduce.split.JobSplitWriter;

/** Writes shares to a job's submit folder as Hadoop's own splits, over the ones that are there. */
final class SplitFiles {
    private SplitFiles() {}

    /** @param packed false if each share is one piece */
    static void write(List<List<Piece>> shares, boolean packed, JobConf conf, Path submitFolder) throws IOException {
        InputSplit[] splits = new InputSplit[shares.size()];
        for (int map = 0; map < splits.length; map++) {
            splits[map] = packed
                    ? pack(shares.get(map), conf)
                    : single(shares.get(map).get(0), conf);
        }
        if (packed || !conf.getUseNewMapper()) {
            // The old API's CombineFileSplit is also one of the new API's.
            JobSplitWriter.createSplitFiles(submitFolder, conf, submitFolder.getFileSystem(conf), splits);
            return;
        }
        org.apache.hadoop.mapreduce.InputSplit[] newSplits = new org.apache.hadoop.mapreduce.InputSplit[splits.length];
        for (int map = 0; map < splits.length; map++) {
            FileSplit old = (FileSplit) splits[map];
            newSplits[map] = new org.apache.hadoop.mapreduce.lib.input.FileSplit(
                    old.getPath(), old.getStart(), old.getLength(), old.getLocations());
        }
        try {
            JobSplitWriter.createSplitFiles(submitFolder, conf, submitFolder.getFileSystem(conf), newSplits);
        } catch (InterruptedException e) {
            throw new AssertionError("A FileSplit waits for nothing", e);
        }
    }

    private static FileSplit single(Piece piece, JobConf conf) throws IOException {
        return new FileSplit(piece.path(), piece.start(), piece.bytes(), piece.hosts(conf));
    }

    private static CombineFileSplit pack(List<Piece> pieces, JobConf conf) throws IOException {
        return new CombineFileSplit(
                conf,
                pieces.stream().map(Piece::path).toArray(Path[]::new),
                pieces.stream().mapToLong(Piece::start).toArray(),
                pieces.stream().mapToLong(Piece::bytes).toArray(),
                Collections.max(pieces, Comparator.comparingLong(Piece::bytes)).hosts(conf));
    }
}
