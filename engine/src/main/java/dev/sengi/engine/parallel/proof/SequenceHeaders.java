package dev.sengi.engine.parallel.proof;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.StringUtils;

/** The classes that the headers of a job's sequence files name: Hadoop makes them, though no setting mentions them. */
final class SequenceHeaders {
    static final String MULTIPLE_INPUTS = "mapreduce.input.multipleinputs.dir.formats";

    private static final byte[] MAGIC = {'S', 'E', 'Q'};
    private static final int VERSION = 6;
    private static final int MAX_NAME_BYTES = 0xffff;

    private SequenceHeaders() {}

    /** Whether one of the classes is, or extends, a format for sequence files. */
    static boolean areRead(List<Class<?>> named) {
        for (Class<?> format : named) {
            for (Class<?> type = format; type != null; type = type.getSuperclass()) {
                if (type.getName().contains("SequenceFile") && type.getName().endsWith("InputFormat")) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Of all files under the input paths. The job's filter is its own code, so it is not asked. */
    static List<Class<?>> classes(JobConf conf) throws IOException {
        List<Path> inputs = new ArrayList<>(Arrays.asList(FileInputFormat.getInputPaths(conf)));
        for (String pathAndFormat : conf.getStringCollection(MULTIPLE_INPUTS)) {
            inputs.add(new Path(StringUtils.split(pathAndFormat, ';')[0]));
        }
        Set<String> names = new TreeSet<>();
        for (Path input : inputs) {
            FileSystem files = input.getFileSystem(conf);
            FileStatus[] matches = files.globStatus(input);
            addNames(files, matches == null ? new FileStatus[0] : matches, names);
        }
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            Class<?> type = NamedClasses.load(name, conf.getClassLoader());
            if (type == null) {
                throw new IOException("there is no class " + name);
            }
            classes.add(type);
        }
        return classes;
    }

    private static void addNames(FileSystem files, FileStatus[] entries, Set<String> names) throws IOException {
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            if (name.startsWith("_") || name.startsWith(".")) {
                continue;
            }
            if (entry.isDirectory()) {
                addNames(files, files.listStatus(entry.getPath()), names);
            } else if (entry.getLen() > MAGIC.length) {
                try (DataInputStream in = files.open(entry.getPath())) {
                    addNames(in, names);
                }
            }
        }
    }

    private static void addNames(DataInputStream header, Set<String> names) throws IOException {
        if (!Arrays.equals(header.readNBytes(MAGIC.length), MAGIC)) {
            return;
        }
        if (header.read() != VERSION) {
            throw new IOException("a sequence file is of an early version");
        }
        names.add(Text.readString(header, MAX_NAME_BYTES));
        names.add(Text.readString(header, MAX_NAME_BYTES));
        boolean hasCodec = header.readBoolean();
        header.readBoolean(); // Whether it compresses blocks.
        if (hasCodec) {
            names.add(Text.readString(header, MAX_NAME_BYTES));
        }
    }
}
