package dev.sengi.cli.startup;

import dev.sengi.engine.config.MemoryUrl;
import dev.sengi.engine.plan.splits.Given;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Serves configuration files from memory. Hadoop asks the context class loader for them, by name. */
final class ConfigurationFiles extends ClassLoader {
    static final String COMMAND_LINE = "sengi-command-line.xml";

    static {
        registerAsParallelCapable();
    }

    private final Map<String, String> settings;

    ConfigurationFiles(Map<String, String> settings, ClassLoader parent) {
        super(parent);
        this.settings = settings;
    }

    @Override
    public @Nullable URL getResource(String name) {
        return name.equals(COMMAND_LINE) ? MemoryUrl.of(name, this::commandLineXml) : super.getResource(name);
    }

    private byte[] commandLineXml() {
        StringBuilder xml = new StringBuilder("<configuration>");
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            xml.append("<property><name>").append(escape(setting.getKey())).append("</name>");
            xml.append("<value>").append(escape(setting.getValue())).append("</value>");
            xml.append("<source>from command line</source>");
            xml.append("<source>" + Given.TYPED_AS)
                    .append(escape(setting.getKey()))
                    .append("</source></property>");
        }
        return xml.append("</configuration>").toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\r", "&#13;");
    }
}
