package dev.sengi.conformance.maps;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.SequenceFiles;
import dev.sengi.conformance.sample.Texts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where the wanted number would change a job's records, it gets the nearest that does not, and the reason. */
class NearestCountTest extends WithMaps {
    @ParameterizedTest
    @EnumSource
    void gzipStaysWhole(Api api) throws Exception {
        writeCompressed("in/a.gz", Texts.prose(1, 100));
        assertNearest(copy(api), 5, 1, "a.gz cannot be cut", "GzipCodec");
    }

    @Test
    void aMapNeedsAByte() throws Exception {
        input("a\nb\n", "");
        assertNearest(copy(Api.NEW), 9, 5, "no more bytes");
    }

    @Test
    void aFormatKeepsItsOwnSplits() throws Exception {
        input("a\nb\nc\n");
        Driver driver = copy(Api.NEW).with(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, NLineInputFormat.class.getName());
        assertNearest(driver, 2, 3, "NLineInputFormat makes its own splits");
    }

    @Test
    void aFormatMayForbidCuts() throws Exception {
        input("a\nb\nc\n", "d\n");
        assertNearest(oldFormat(Unsplittable.class), 3, 2, "Unsplittable.isSplitable forbids it");
        assertMet(oldFormat(Unsplittable.class), stockRecords(oldFormat(Unsplittable.class)), 1);
    }

    @Test
    void aReaderOfWholeFilesIsNotCutEvenIfItsFormatForgetsToSaySo() throws Exception {
        input("a\nb\nc\n");
        assertNearest(oldFormat(WholeFiles.class), 3, 1, "never asks where its split starts");
    }

    @Test
    void aFormatThatWrapsHadoopsReaderIsCutExceptWhereItIsCompressed() throws Exception {
        input("a\nb\nc\n");
        writeCompressed("in/large.gz", Texts.prose(1, 100));
        assertMet(oldFormat(OwnLines.class), stockRecords(oldFormat(OwnLines.class)), 4);
    }

    @Test
    void aLimitOnLineLengthForbidsCuts() throws Exception {
        input("a\n" + "b".repeat(50) + "\nc\n");
        String key = "mapreduce.input.linerecordreader.line.maxlength";
        assertNearest(copy(Api.NEW).with(key, 10), 3, 1, key);
    }

    @Test
    void aMapperThatAsksForItsSplitIsCutButNotPacked() throws Exception {
        input("a\nb\n", "c\n", "d\n");
        Driver driver = copy(Api.NEW).with(MRJobConfig.MAP_CLASS_ATTR, AsksThroughHelper.class.getName());
        assertNearest(driver, 2, 3, "Names.of looks at its split", "NearestCountTest.java:");
        assertMet(driver, stockRecords(driver), 4);
    }

    @Test
    void norIsOneThatReadsTheKeyOfItsFile() throws Exception {
        input("a\n", "b\n");
        assertNearest(copy(Api.OLD).with("mapred.mapper.class", ReadsKey.class.getName()), 1, 2, "ReadsKey.configure");
    }

    @Test
    void norOneWhoseSettingStandsForThatKey() throws Exception {
        input("a\n", "b\n");
        assertNearest(copy(Api.OLD).with("my.tag", "${mapreduce.map.input.file}"), 1, 2, "my.tag");
    }

    @Test
    void sequenceFilesOfDifferentClassesShareNoOldApiMap() throws Exception {
        oracle.write(
                "in/a", SequenceFiles.of(Text.class, Text.class, List.of(Map.entry(new Text("a"), new Text("b")))));
        oracle.write(
                "in/b",
                SequenceFiles.of(IntWritable.class, Text.class, List.of(Map.entry(new IntWritable(1), new Text("c")))));
        assertNearest(oldFormat(SequenceFileInputFormat.class), 1, 2, "different key or value classes");
    }

    private Driver oldFormat(Class<?> format) {
        return copy(Api.OLD).with("mapred.input.format.class", format.getName());
    }

    static final class Unsplittable extends TextInputFormat {
        @Override
        protected boolean isSplitable(FileSystem fs, Path file) {
            return false;
        }
    }

    static final class OwnLines extends FileInputFormat<LongWritable, Text> {
        @Override
        public RecordReader<LongWritable, Text> getRecordReader(InputSplit split, JobConf conf, Reporter reporter)
                throws IOException {
            return new LineRecordReader(conf, (FileSplit) split);
        }
    }

    static final class WholeFiles extends FileInputFormat<Text, Text> {
        @Override
        public RecordReader<Text, Text> getRecordReader(InputSplit split, JobConf conf, Reporter reporter) {
            return new NameReader(((FileSplit) split).getPath().getName());
        }
    }

    private static final class NameReader implements RecordReader<Text, Text> {
        private final String name;
        private boolean done;

        NameReader(String name) {
            this.name = name;
        }

        @Override
        public boolean next(Text key, Text value) {
            key.set(name);
            boolean first = !done;
            done = true;
            return first;
        }

        @Override
        public Text createKey() {
            return new Text();
        }

        @Override
        public Text createValue() {
            return new Text();
        }

        @Override
        public long getPos() {
            return 0;
        }

        @Override
        public float getProgress() {
            return 0;
        }

        @Override
        public void close() {}
    }

    static final class AsksThroughHelper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(Names.of(context), line);
        }
    }

    private static final class Names {
        static Text of(MapContext<?, ?, ?, ?> context) {
            return new Text(((org.apache.hadoop.mapreduce.lib.input.FileSplit) context.getInputSplit())
                    .getPath()
                    .getName());
        }
    }

    static final class ReadsKey extends IdentityMapper<Object, Text> {
        private String file = "";

        @Override
        public void configure(JobConf job) {
            file = job.get("map.input.file");
        }

        @Override
        public void map(Object offset, Text line, OutputCollector<Object, Text> out, Reporter reporter)
                throws IOException {
            out.collect(new Text(file), line);
        }
    }
}
