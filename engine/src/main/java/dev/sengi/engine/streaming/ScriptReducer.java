package dev.sengi.engine.streaming;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Stands in for Streaming's {@code PipeReducer}. */
class ScriptReducer implements Reducer<Object, Object, Object, Object> {
    /** Stands in for {@code PipeCombiner}. */
    static final class Combiner extends ScriptReducer {
        @Override
        Role role() {
            return Role.COMBINER;
        }
    }

    @SuppressWarnings("NullAway.Init")
    private JobConf conf;

    private @Nullable Script script;
    private boolean failed;

    Role role() {
        return Role.REDUCER;
    }

    @Override
    public void configure(JobConf conf) {
        this.conf = conf;
    }

    @Override
    public void reduce(Object key, Iterator<Object> values, OutputCollector<Object, Object> output, Reporter reporter)
            throws IOException {
        failed = true;
        if (script == null) {
            script = new Script(role(), conf, output, reporter);
        }
        Protocol records = script.records();
        while (values.hasNext()) {
            Object value = values.next();
            records.writeKey(key);
            records.writeValue(value);
        }
        failed = false;
    }

    /** As on Hadoop, a script without input still runs, and what it writes and counts is dropped. */
    @Override
    public void close() throws IOException {
        if (script == null && !failed) {
            script = new Script(role(), conf, (key, value) -> {}, Reporter.NULL);
        }
        try (Script closing = script) {
            if (closing != null && !failed) {
                failed = true;
                closing.finish();
            }
        }
    }
}
