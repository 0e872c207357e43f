package dev.sengi.engine.streaming;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;

/** How records become a script's input, and its output becomes records. The two directions run on two threads. */
interface Protocol {
    static Protocol of(Role role, JobConf conf, ScriptInput input, InputStream output) throws IOException {
        return role.takesText(conf) && role.givesText(conf)
                ? new TextProtocol(role, conf, input, output)
                : StockProtocol.open(role, conf, input, output);
    }

    void writeKey(Object key) throws IOException;

    void writeValue(Object value) throws IOException;

    /** Returns at the end of the script's output. */
    void readAll(OutputCollector<Object, Object> records) throws IOException;
}
