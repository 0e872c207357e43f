package dev.sengi.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({"128m,134217728,128 MiB", "1.5G,1610612736,1.5 GiB", "64 KiB,65536,64 KiB", "900,900,900 B"})
    void readsAndWritesSizes(String typed, long bytes, String shown) {
        assertThat(Sizes.parse("--memory", typed)).isEqualTo(bytes);
        assertThat(Sizes.format(bytes)).isEqualTo(shown);
    }

    @Property(tries = 2000)
    void givesASizeOrNamesTheOption(
            @ForAll @NumericChars @Chars({'.', '-', ' ', 'k', 'T', 'i', 'b', 'e'}) @StringLength(max = 24)
                    String typed) {
        try {
            assertThat(Sizes.parse("--memory", typed)).isNotNegative();
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("--memory is ");
        }
    }

    @ParameterizedTest
    @CsvSource({"sengi.threads,0", "sengi.threads,two", "sengi.threads,99999999999", "sengi.memory,512", "sengi.on,mars"
    })
    void namesABadSetting(String key, String value) {
        Configuration conf = new Configuration(false);
        conf.set(key, value);
        Settings settings = new Settings(conf);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> {
                    settings.threads();
                    settings.memoryBytes();
                    settings.on();
                })
                .withMessageStartingWith(key + " is \"" + value + "\", but must be ");
    }
}
