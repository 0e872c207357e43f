package dev.sengi.engine.plan;

import dev.sengi.engine.records.Serializations;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;

/** The splits that Hadoop's client wrote for a job. They stay serialised, as each task may have classes of its own. */
public final class SubmittedSplits {
    private final byte[] serialised;
    private final TaskSplitMetaInfo[] index;

    public SubmittedSplits(JobID id, JobConf conf, Path submitFolder) throws IOException {
        FileSystem fs = submitFolder.getFileSystem(conf);
        index = SplitMetaInfoReader.readSplitMetaInfo(id, fs, conf, submitFolder);
        try (InputStream in = fs.open(JobSubmissionFiles.getJobSplitFile(submitFolder))) {
            serialised = in.readAllBytes();
        }
    }

    public int count() {
        return index.length;
    }

    /** The sum of the lengths that the splits claim. */
    public long inputBytes() {
        long total = 0;
        for (TaskSplitMetaInfo split : index) {
            total += split.getInputDataLength();
        }
        return total;
    }

    /** The length that the split claims. */
    long length(int map) {
        return index[map].getInputDataLength();
    }

    public Object read(int map, JobConf taskConf) throws IOException {
        int offset = (int) index[map].getStartOffset();
        DataInputBuffer in = new DataInputBuffer();
        in.reset(serialised, offset, serialised.length - offset);
        String className = Text.readString(in);
        try {
            Deserializer<?> deserializer = deserializer(taskConf.getClassByName(className), taskConf);
            deserializer.open(in);
            return deserializer.deserialize(null);
        } catch (ClassNotFoundException e) {
            throw new IOException("Split class " + className + " not found", e);
        }
    }

    private static <T> Deserializer<T> deserializer(Class<T> type, JobConf conf) throws IOException {
        return Serializations.of(type, conf).getDeserializer(type);
    }
}
