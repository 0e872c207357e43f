package dev.sengi.engine.streaming;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;

/** A phase's views of the working folder. An unchanged one serves the next task, so there is one for each thread. */
final class FolderViews {
    private final Path parent;
    private final Path realFolder = Path.of("").toRealPath();
    private final Set<Path> inputs = new HashSet<>();
    private final Set<Path> changedByJob = new HashSet<>();
    private final Queue<FolderView> idle = new ConcurrentLinkedQueue<>();
    private final AtomicInteger made = new AtomicInteger();

    FolderViews(JobConf conf, Path parent) throws IOException {
        this.parent = parent;
        for (org.apache.hadoop.fs.Path input : FileInputFormat.getInputPaths(conf)) {
            addLocal(input, inputs);
        }
        org.apache.hadoop.fs.Path output = FileOutputFormat.getOutputPath(conf);
        if (output != null) {
            addLocal(output, changedByJob);
        }
    }

    Path realFolder() {
        return realFolder;
    }

    FolderView borrow() throws IOException {
        FolderView view = idle.poll();
        return view != null
                ? view
                : new FolderView(parent.resolve("view-" + made.getAndIncrement()), realFolder, inputs, changedByJob);
    }

    void giveBack(FolderView view) {
        idle.add(view);
    }

    private static void addLocal(org.apache.hadoop.fs.Path path, Set<Path> paths) throws IOException {
        String scheme = path.toUri().getScheme();
        if (scheme == null || scheme.equals("file")) {
            File file = new File(path.toUri().getPath());
            if (file.exists()) {
                paths.add(file.toPath().toRealPath());
            }
        }
    }
}
