package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.config.Settings;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DebugOptionTest {
    @Test
    void takesTheUsualPortAndLeavesTheNextWordAlone() {
        SengiCommand root = new SengiCommand();

        CommandLine.ParseResult parsed = new CommandLine(root).parseArgs("wordcount", "--debug", "2024", "out");

        WordCountCommand command =
                parsed.subcommand().commandSpec().commandLine().getCommand();
        assertThat(command.paths).containsExactly("2024", "out");
        Configuration conf = new Configuration(false);
        root.options.settings().forEach(conf::set);
        assertThat(new Settings(conf).debugPort()).hasValue(5005);
    }
}
