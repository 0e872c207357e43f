package dev.sengi.engine.submit;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.config.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.jspecify.annotations.Nullable;

/**
 * The configuration that tasks would get by reading {@code job.xml} over the defaults, made without parsing either: a
 * value that is empty or unset gives way to the default, and so does one that the site has declared final.
 */
final class SubmittedConf extends JobConf {
    /** Parsed once. Hadoop reloads it when a default resource is added. */
    private static @Nullable SubmittedConf defaults;

    private SubmittedConf() {}

    private SubmittedConf(Configuration conf) {
        super(conf);
    }

    static JobConf of(Configuration live) {
        SubmittedConf copy = new SubmittedConf(live);
        ClassLoader driverLoader = Thread.currentThread().getContextClassLoader();
        copy.setClassLoader(driverLoader != null ? driverLoader : live.getClassLoader());
        Properties values = copy.getProps();
        List<String> empty = new ArrayList<>();
        for (Map.Entry<Object, Object> entry : values.entrySet()) {
            if ("".equals(entry.getValue())) {
                empty.add((String) entry.getKey());
            }
        }
        for (String key : empty) {
            copy.unset(key);
        }
        SubmittedConf site = defaults(copy.getClassLoader());
        Set<String> finalKeys = site.getFinalParameters();
        for (Map.Entry<Object, Object> entry : site.getProps().entrySet()) {
            if (!values.containsKey(entry.getKey()) || finalKeys.contains(entry.getKey())) {
                String key = (String) entry.getKey();
                String[] sources = site.getPropertySources(key);
                copy.set(key, (String) entry.getValue(), sources == null ? null : sources[0]);
            }
        }
        copy.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
        copy.setBoolean(MRJobConfig.SKIP_RECORDS, false);
        copy.set(Settings.VERSION, Version.CURRENT);
        return new JobConf(copy);
    }

    private static synchronized SubmittedConf defaults(ClassLoader driverLoader) {
        if (defaults == null || defaults.getClassLoader() != driverLoader) {
            defaults = new SubmittedConf();
            defaults.setClassLoader(driverLoader);
            // The first counter would parse the defaults once more for this. A second call does nothing.
            Limits.init(defaults);
        }
        return defaults;
    }
}
