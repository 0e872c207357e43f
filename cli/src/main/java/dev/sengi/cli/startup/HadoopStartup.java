package dev.sengi.cli.startup;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;

/** What happens to Hadoop before a driver's first line. */
public final class HadoopStartup {
    private HadoopStartup() {}

    /**
     * Makes {@code settings} part of every configuration that loads defaults, above the site's files. They are served
     * by this thread's new context class loader, which must be the parent of the job's.
     */
    public static void begin(Map<String, String> settings) {
        Thread thread = Thread.currentThread();
        thread.setContextClassLoader(new ConfigurationFiles(settings, thread.getContextClassLoader()));
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (setting.getKey().startsWith("sengi.")) {
                System.setProperty(setting.getKey(), setting.getValue());
            }
        }
        if (!settings.isEmpty()) {
            // The last default resource wins, so those that Hadoop would add later are added first.
            ConfigUtil.loadResources();
            Configuration.addDefaultResource("hdfs-default.xml");
            Configuration.addDefaultResource("hdfs-site.xml");
            Configuration.addDefaultResource(ConfigurationFiles.COMMAND_LINE);
        }
    }
}
