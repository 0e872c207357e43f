package dev.sengi.engine.plan.splits;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.jspecify.annotations.Nullable;

/** What would change a job's records, or what it makes of them, if its files were cut or shared a map. */
final class Obstacles {
    /** Each of these starts a process that is told the name of its map's file. */
    private static final List<String> PROGRAMS =
            List.of("stream.map.streamprocessor", "stream.combine.streamprocessor", "mapreduce.pipes.executable");

    private final JobConf conf;
    private final JobFormat format;

    Obstacles(JobConf conf, JobFormat format) {
        this.conf = conf;
        this.format = format;
    }

    /** The format's files. Many formats inherit the claim that any file can be cut, so it is not taken on trust. */
    List<InputFile> files() throws IOException {
        String ofAll = toCuttingAny();
        List<InputFile> files = new ArrayList<>();
        for (InputFile file : format.files()) {
            files.add(file.canBeCut() ? new InputFile(file.status(), ofAll != null ? ofAll : toCutting(file)) : file);
        }
        return files;
    }

    /** Null if one map may read several of the files. */
    @Nullable
    String toPacking(List<InputFile> files) throws IOException {
        if (PROGRAMS.stream().anyMatch(key -> conf.get(key) != null)) {
            return "its script might look at the name of its file";
        }
        if (conf.getInt("mapred.outputformat.numOfTrailingLegs", 0) > 0) {
            return "it names its output after its input files";
        }
        if (SequenceFileInputFormat.class.isAssignableFrom(format.type()) && differInTypes(files)) {
            return "they hold different key or value classes, and the old API reads into one pair of objects";
        }
        return SplitUse.whereTasksLook(conf);
    }

    private @Nullable String toCuttingAny() {
        if (conf.getInt(LineRecordReader.MAX_LINE_LENGTH, Integer.MAX_VALUE) != Integer.MAX_VALUE) {
            return "with " + LineRecordReader.MAX_LINE_LENGTH + " Hadoop would keep an overlong line at each cut";
        }
        return SplitUse.readerIgnoresStart(format.type(), conf.getClassLoader())
                ? "the reader of " + format.name() + " never asks where its split starts"
                : null;
    }

    private @Nullable String toCutting(InputFile file) {
        String codec = format.whyCodecNeedsWhole(file.path());
        return codec == null && format.isCompressed(file.path()) && DelimiterCuts.areNeeded(conf)
                ? "it is compressed, and its record delimiter could be misread at a cut"
                : codec;
    }

    private boolean differInTypes(List<InputFile> files) throws IOException {
        Set<List<String>> types = new HashSet<>();
        for (InputFile file : files) {
            try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(file.path()))) {
                types.add(List.of(reader.getKeyClassName(), reader.getValueClassName()));
            }
        }
        return types.size() > 1;
    }
}
