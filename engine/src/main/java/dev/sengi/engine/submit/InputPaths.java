package dev.sengi.engine.submit;

import dev.sengi.engine.fs.Globs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.StringUtils;

/** Mends the input paths of a driver that opened Hadoop's own local file system before Sengi's was installed. */
final class InputPaths {
    private InputPaths() {}

    /** Changes nothing unless the working folder's name would be taken for a glob: see {@link Globs}. */
    static void escapeWorkingFolder(Configuration conf) throws IOException {
        LocalFileSystem files = FileSystem.getLocal(conf);
        Path folder = files.getWorkingDirectory();
        String inputs = conf.get(FileInputFormat.INPUT_DIR, "");
        if (files.getClass() != LocalFileSystem.class
                || inputs.isEmpty()
                || Globs.literal(folder).equals(folder)) {
            return;
        }
        List<String> escaped = new ArrayList<>();
        for (String input : StringUtils.split(inputs)) {
            Path path = new Path(StringUtils.unEscapeString(input));
            boolean local = path.getFileSystem(conf) instanceof LocalFileSystem;
            escaped.add(
                    local ? StringUtils.escapeString(Globs.from(folder, path).toString()) : input);
        }
        conf.set(FileInputFormat.INPUT_DIR, String.join(",", escaped));
    }
}
