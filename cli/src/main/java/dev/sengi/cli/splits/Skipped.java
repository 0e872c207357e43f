package dev.sengi.cli.splits;

import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS;
import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.INPUT_DIR_RECURSIVE;

import dev.sengi.engine.plan.splits.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;

/** A file or folder under the input paths that no map reads. */
record Skipped(Path path, String why) {
    /** @throws IOException also for a subfolder on which a job would fail */
    static List<Skipped> among(JobConf conf, List<InputFile> listed) throws IOException {
        Walk walk = new Walk(conf, listed);
        for (Path input : FileInputFormat.getInputPaths(conf)) {
            FileSystem fs = input.getFileSystem(conf);
            for (FileStatus match : fs.globStatus(input)) {
                walk.visit(fs, match, true);
            }
        }
        walk.found.sort(Comparator.comparing(Skipped::path));
        return walk.found;
    }

    private static final class Walk {
        private final JobConf conf;
        private final List<Skipped> found = new ArrayList<>();

        /** The files that are read, and the folders that hold them. */
        private final Set<Path> used = new HashSet<>();

        Walk(JobConf conf, List<InputFile> listed) {
            this.conf = conf;
            for (InputFile file : listed) {
                used.add(file.path());
                used.add(file.path().getParent());
            }
        }

        void visit(FileSystem fs, FileStatus entry, boolean named) throws IOException {
            Path path = entry.getPath();
            boolean isUsed = used.contains(path);
            if (!isUsed && (path.getName().startsWith("_") || path.getName().startsWith("."))) {
                found.add(new Skipped(path, "its name starts with _ or ."));
            } else if (!entry.isDirectory()) {
                if (!isUsed) {
                    found.add(new Skipped(path, "the path filter or the format leaves it out"));
                }
            } else if (named || conf.getBoolean(INPUT_DIR_RECURSIVE, false)) {
                for (FileStatus child : fs.listStatus(path)) {
                    visit(fs, child, false);
                }
            } else if (conf.getBoolean(INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS, false)) {
                found.add(new Skipped(path, "subfolders are ignored"));
            } else if (isInTheWay(path)) {
                throw new IOException(path + " is a folder inside an input folder, on which a job fails. Add -D "
                        + INPUT_DIR_RECURSIVE + "=true to read it, or -D " + INPUT_DIR_NONRECURSIVE_IGNORE_SUBDIRS
                        + "=true to pass it over");
            }
        }

        /** False for a MapFile, whose data the format reads, and for a folder that the path filter rejects. */
        private boolean isInTheWay(Path folder) {
            PathFilter filter = FileInputFormat.getInputPathFilter(conf);
            return !used.contains(new Path(folder, MapFile.DATA_FILE_NAME))
                    && (filter == null || filter.accept(folder));
        }
    }
}
