package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactDefaultsIT {
    @ParameterizedTest
    @ValueSource(strings = {"core-default.xml", "mapred-default.xml", "yarn-default.xml"})
    void sayWhatHadoopsOwnFilesSay(String name) throws IOException {
        List<URL> copies = Collections.list(getClass().getClassLoader().getResources(name));
        assertThat(copies).hasSizeGreaterThan(1);
        Configuration compact = load(copies.get(0));
        Configuration original = load(copies.get(1));

        assertThat(entries(compact)).hasSizeGreaterThan(100).isEqualTo(entries(original));
        assertThat(compact.getFinalParameters()).isEqualTo(original.getFinalParameters());
    }

    private static Configuration load(URL file) {
        Configuration conf = new Configuration(false);
        conf.setAllowNullValueProperties(true);
        conf.addResource(file);
        return conf;
    }

    private static Map<String, String> entries(Configuration conf) {
        Map<String, String> entries = new TreeMap<>();
        conf.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return entries;
    }
}
