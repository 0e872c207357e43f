package dev.sengi.conformance;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.engine.config.Settings;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.Test;

/** The harness must be able to fail. */
class OracleTest extends AgainstHadoop {
    static class TellsEnginesApart extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            boolean onSengi = context.getConfiguration().get(Settings.VERSION) != null;
            boolean inBytes = line.toString().equals("bytes");
            context.write(offset, new Text(inBytes && onSengi ? "one" : "two"));
            context.getCounter("engine", "sengi").increment(!inBytes && onSengi ? 1 : 0);
        }
    }

    @Test
    void seesOtherBytes() {
        assertThatThrownBy(() -> oracle.assertSame(tellingApart("bytes")))
                .hasMessageContaining("part-r-00000 differs at byte 2");
    }

    @Test
    void seesOtherCounters() {
        assertThatThrownBy(() -> oracle.assertSame(tellingApart("counters"))).hasMessageContaining("engine/sengi");
    }

    @Test
    void seesTheWrongEngine() {
        assertThatThrownBy(() -> oracle.run(
                        Engine.SENGI,
                        tellingApart("bytes")
                                .with(Settings.ON, "stock")
                                .with("mapreduce.client.completion.pollinterval", 5)))
                .hasMessageContaining("Hadoop's runner ran a job");
    }

    private Driver tellingApart(String how) throws IOException {
        input(how);
        return newApi(job -> job.setMapperClass(TellsEnginesApart.class));
    }
}
