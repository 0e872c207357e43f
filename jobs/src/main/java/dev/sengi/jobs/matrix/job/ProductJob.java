package dev.sengi.jobs.matrix.job;

import dev.sengi.engine.config.Settings;
import dev.sengi.jobs.matrix.kernel.Kernels;
import dev.sengi.jobs.matrix.store.EntryFile;
import dev.sengi.jobs.matrix.store.PlacedBuffer;
import dev.sengi.jobs.matrix.store.RowLayout;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;

/** Plans the job, runs it, and collects what its maps wrote. */
public final class ProductJob {

    /** Starting a map costs more than this many multiply-adds. */
    private static final double MIN_MAP_WORK = 1 << 22;

    /** About a minute of a core, beside which starting a container costs little. */
    private static final double CLUSTER_MAP_WORK = 1e12;

    private final Workspace workspace;
    private final Job job;
    private final Path parts;

    public ProductJob(Product product, RowLayout layout, Workspace workspace) throws IOException {
        this.workspace = workspace;
        job = Job.getInstance(workspace.conf(), "matmul");
        Configuration conf = job.getConfiguration();
        Grid grid = Grid.of(product, maps(product, conf));
        grid.store(conf);
        int tasksAtOnce = workspace.onCluster() ? 1 : Math.min(grid.maps(), workspace.threads());
        new Plan(product.shared(workspace), layout, workspace.memoryBytes() / tasksAtOnce)
                .store(workspace.newSharedPath(), conf);
        job.setInputFormatClass(BlockInputFormat.class);
        job.setMapperClass(product.sparse() ? SparseMapper.class : DenseMapper.class);
        job.setNumReduceTasks(0);
        job.setOutputKeyClass(LongWritable.class);
        job.setOutputValueClass(BytesWritable.class);
        parts = workspace.newSharedPath();
        if (workspace.onCluster()) {
            job.setJarByClass(ProductJob.class);
            // Not the maps' own options: setting those would displace the ones that Hadoop works out.
            String options =
                    conf.get(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS);
            conf.set(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, options + " --add-modules=" + Kernels.VECTOR_MODULE);
        } else {
            // For Hadoop's own local runner, which would use one core and sleep for five seconds.
            conf.setInt(LocalJobRunner.LOCAL_MAX_MAPS, tasksAtOnce);
            conf.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 5);
        }
    }

    /** Fills a local file with the cells of a dense product. */
    public void runInto(java.nio.file.Path file) throws IOException {
        if (!workspace.onCluster()) {
            job.setOutputFormatClass(InPlaceOutputFormat.class);
            job.getConfiguration().set(InPlaceOutputFormat.FILE, file.toString());
            run();
            return;
        }
        // HDFS takes no writes in the middle of a file, so the pieces are put in place here.
        LongWritable position = new LongWritable();
        BytesWritable bytes = new BytesWritable();
        try (PlacedBuffer.Sink sink = PlacedBuffer.Sink.into(file)) {
            for (FileStatus part : runToParts()) {
                try (SequenceFile.Reader pieces =
                        new SequenceFile.Reader(workspace.conf(), SequenceFile.Reader.file(part.getPath()))) {
                    while (pieces.next(position, bytes)) {
                        sink.write(position.get(), ByteBuffer.wrap(bytes.getBytes(), 0, bytes.getLength()));
                    }
                }
            }
        }
    }

    /** Returns the non-zero cells of a sparse product. No two files share a cell. */
    public List<EntryFile> runToEntries() throws IOException {
        List<EntryFile> files = new ArrayList<>();
        for (FileStatus part : runToParts()) {
            files.add(EntryFile.of(part));
        }
        return files;
    }

    private FileStatus[] runToParts() throws IOException {
        LazyOutputFormat.setOutputFormatClass(job, SequenceFileOutputFormat.class);
        FileOutputFormat.setOutputPath(job, parts);
        run();
        return parts.getFileSystem(workspace.conf())
                .listStatus(parts, path -> path.getName().startsWith("part-"));
    }

    private void run() throws IOException {
        try (job) {
            if (!job.waitForCompletion(false)) {
                throw new JobFailedException(job.getStatus().getFailureInfo());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the matrix product was interrupted");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private int maps(Product product, Configuration conf) {
        OptionalInt asked = new Settings(conf).maps();
        if (asked.isPresent()) {
            return asked.getAsInt();
        }
        long splitBytes = conf.getLong(FileInputFormat.SPLIT_MAXSIZE, 0);
        double maps;
        if (splitBytes > 0) {
            maps = (double) Math.max(product.left().bytes(), product.right().bytes()) / splitBytes;
        } else {
            maps = Math.min(workspace.threads(), product.multiplyAdds() / MIN_MAP_WORK);
            if (workspace.onCluster() && !product.sparse()) {
                maps = Math.max(maps, product.multiplyAdds() / CLUSTER_MAP_WORK);
            }
        }
        return (int) Math.max(1, Math.min(Settings.MAX_MAPS, Math.ceil(maps)));
    }
}
