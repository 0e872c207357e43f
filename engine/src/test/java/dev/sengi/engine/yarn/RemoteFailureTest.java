package dev.sengi.engine.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.util.StringUtils;
import org.junit.jupiter.api.Test;

class RemoteFailureTest {
    @Test
    void rebuildsATraceAsATaskReportsIt() {
        Exception root = new NumberFormatException("two\nlines \033[0m");
        Exception outer = new IOException("in the reader", root);

        RemoteFailure parsed =
                RemoteFailure.parse("Error: " + StringUtils.stringifyException(outer) + "\n\nExit code 1");

        assertThat(parsed).hasToString(outer.toString()).hasMessage("in the reader");
        assertThat(parsed.getCause()).hasToString(root.toString());
        assertThat(parsed.getStackTrace())
                .extracting(StackTraceElement::getMethodName)
                .hasSameSizeAs(outer.getStackTrace());
        assertThat(parsed.getCause().getStackTrace()[0].getLineNumber())
                .isEqualTo(root.getStackTrace()[0].getLineNumber());
        assertThat(parsed.rootLine()).isEqualTo("java.lang.NumberFormatException: two");
    }

    @Test
    void givesTheLocalHintsWhereTheyApply() {
        String mismatch = "Error: java.io.IOException: Type mismatch in key from map: expected a.Long, received a.Text";

        assertThat(RemoteFailure.parse(mismatch).hint()).startsWith("call setMapOutputKeyClass(Text.class)");
    }

    @Test
    void aContainerThatRunsOutOfMemoryHasNoTrace() {
        RemoteFailure parsed = RemoteFailure.parse("Error: Java heap space");

        assertThat(parsed).hasToString("Java heap space");
        assertThat(parsed.hint()).contains("mapreduce.map.memory.mb");
    }

    @Test
    void survivesSilence() {
        assertThat(RemoteFailure.parse("").rootLine()).isEqualTo("no reason given");
    }
}
