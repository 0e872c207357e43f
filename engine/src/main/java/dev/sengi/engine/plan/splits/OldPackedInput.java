package dev.sengi.engine.plan.splits;

import dev.sengi.engine.text.FastLineReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.CombineFileRecordReader;
import org.apache.hadoop.mapred.lib.CombineFileRecordReaderWrapper;
import org.apache.hadoop.mapred.lib.CombineFileSplit;

/** {@link PackedInput} for the old API. */
final class OldPackedInput<K, V> extends FileInputFormat<K, V> {
    @Override
    @SuppressWarnings("unchecked")
    public RecordReader<K, V> getRecordReader(InputSplit split, JobConf conf, Reporter reporter) throws IOException {
        PackedInput.uninstall(conf);
        Class<?> reader = PieceReader.class;
        return new CombineFileRecordReader<>(
                conf, (CombineFileSplit) split, reporter, (Class<RecordReader<K, V>>) reader);
    }

    /** Made by Hadoop, through this constructor. */
    static final class PieceReader<K, V> extends CombineFileRecordReaderWrapper<K, V> {
        PieceReader(CombineFileSplit split, Configuration conf, Reporter reporter, Integer piece) throws IOException {
            super(format((JobConf) conf), split, conf, reporter, piece);
        }

        @SuppressWarnings("unchecked")
        private static <K, V> FileInputFormat<K, V> format(JobConf conf) {
            InputFormat<?, ?> format = conf.getInputFormat();
            return (FileInputFormat<K, V>) (format.getClass() == TextInputFormat.class ? new FastText() : format);
        }
    }

    private static final class FastText extends TextInputFormat {
        @Override
        public RecordReader<LongWritable, Text> getRecordReader(InputSplit split, JobConf conf, Reporter reporter)
                throws IOException {
            FastLineReader lines = FastLineReader.open(conf, (FileSplit) split, false);
            return lines != null ? lines : super.getRecordReader(split, conf, reporter);
        }
    }
}
