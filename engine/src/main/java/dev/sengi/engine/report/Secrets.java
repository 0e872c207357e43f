package dev.sengi.engine.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;

/** The page shows no settings, but a path, a name or a failure may quote one. This takes the secret ones out. */
final class Secrets {
    private static final String MASK = "***";

    /** A shorter value would match all over the page. */
    private static final int MIN_LENGTH = 4;

    private static final String WORDS = "secret|password|passwd|passphrase|pwd|token|credentials?"
            + "|(?:access|secret|api|private|account)[._-]?key";

    private static final Pattern KEY = Pattern.compile("(?i)(?:" + WORDS + "|[._-]pass)$");

    /** A password in a URL, before its host or among its parameters. */
    private static final Pattern IN_URL =
            Pattern.compile("(?i)(://)[^/\\s:@]*:[^\\s@/]*(?=@)|([?&;]\\w{0,30}?(?:" + WORDS + "|sig)=)[^\\s&;\"]+");

    private final List<String> values = new ArrayList<>();

    Secrets(Configuration conf) {
        ConfigRedactor hadoops = new ConfigRedactor(conf);
        for (Map.Entry<String, String> setting : conf) {
            String key = setting.getKey();
            String[] sources = conf.getPropertySources(key);
            boolean isDefault = sources != null && sources.length > 0 && sources[0].endsWith("-default.xml");
            if (!isDefault
                    && (KEY.matcher(key).find() || !hadoops.redact(key, "").isEmpty())) {
                String value = conf.getTrimmed(key, "");
                if (value.length() >= MIN_LENGTH && !value.equals("true") && !value.equals("false")) {
                    values.add(value);
                }
            }
        }
        values.sort(Comparator.comparingInt(value -> -value.length()));
    }

    String hideIn(String text) {
        String hidden = text;
        for (String value : values) {
            hidden = hidden.replace(value, MASK);
        }
        return IN_URL.matcher(hidden).replaceAll("$1$2" + MASK);
    }
}
