package dev.sengi.engine.plan.splits;

import dev.sengi.engine.text.FastLineReader;
import dev.sengi.engine.text.NewApiLineReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReader;
import org.apache.hadoop.mapreduce.lib.input.CombineFileRecordReaderWrapper;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Reads a map's pieces in turn, each through the job's own format. {@link OldPackedInput} is its twin. */
final class PackedInput<K, V> extends FileInputFormat<K, V> {
    private static final String JOB_FORMAT = "sengi.maps.format";

    static void install(JobConf conf, Class<?> jobFormat) {
        conf.set(JOB_FORMAT, jobFormat.getName());
        conf.set(formatKey(conf), (conf.getUseNewMapper() ? PackedInput.class : OldPackedInput.class).getName());
    }

    /** Gives a map its own format back, since some mappers ask for it to learn what their keys mean. */
    static void uninstall(Configuration taskConf) {
        taskConf.set(formatKey(taskConf), taskConf.get(JOB_FORMAT));
    }

    private static String formatKey(Configuration conf) {
        return conf.getBoolean("mapred.mapper.new-api", false)
                ? MRJobConfig.INPUT_FORMAT_CLASS_ATTR
                : "mapred.input.format.class";
    }

    @Override
    @SuppressWarnings("unchecked")
    public RecordReader<K, V> createRecordReader(InputSplit split, TaskAttemptContext context) throws IOException {
        uninstall(context.getConfiguration());
        Class<?> reader = PieceReader.class;
        return new CombineFileRecordReader<>((CombineFileSplit) split, context, (Class<RecordReader<K, V>>) reader);
    }

    /** Made by Hadoop, through this constructor. */
    static final class PieceReader<K, V> extends CombineFileRecordReaderWrapper<K, V> {
        PieceReader(CombineFileSplit split, TaskAttemptContext context, Integer piece)
                throws IOException, InterruptedException, ClassNotFoundException {
            super(format(context), split, context, piece);
        }

        @SuppressWarnings("unchecked")
        private static <K, V> FileInputFormat<K, V> format(TaskAttemptContext context) throws ClassNotFoundException {
            Class<?> type = context.getInputFormatClass();
            Object format = type == TextInputFormat.class
                    ? new FastText()
                    : ReflectionUtils.newInstance(type, context.getConfiguration());
            return (FileInputFormat<K, V>) format;
        }
    }

    private static final class FastText extends TextInputFormat {
        @Override
        public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext context) {
            try {
                FastLineReader lines = FastLineReader.open(context.getConfiguration(), (FileSplit) split, false);
                return lines != null ? new NewApiLineReader(lines) : super.createRecordReader(split, context);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
