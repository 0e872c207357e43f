package dev.sengi.engine.streaming;

import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;

/** Stands in for Streaming's {@code PipeMapRunner} and {@code PipeMapper}. */
final class ScriptMapRunner implements MapRunnable<Object, Object, Object, Object> {
    @SuppressWarnings("NullAway.Init")
    private JobConf conf;

    @Override
    public void configure(JobConf conf) {
        this.conf = conf;
    }

    @Override
    public void run(RecordReader<Object, Object> input, OutputCollector<Object, Object> output, Reporter reporter)
            throws IOException {
        boolean lineOffsets =
                conf.getClass("mapred.input.format.class", TextInputFormat.class) == TextInputFormat.class;
        boolean ignoreKey = Role.MAPPER.takesText(conf) && conf.getBoolean("stream.map.input.ignoreKey", lineOffsets);
        try (Script script = new Script(Role.MAPPER, conf, output, reporter)) {
            Protocol records = script.records();
            Object key = input.createKey();
            Object value = input.createValue();
            while (input.next(key, value)) {
                if (!ignoreKey) {
                    records.writeKey(key);
                }
                records.writeValue(value);
            }
            script.finish();
        }
    }
}
