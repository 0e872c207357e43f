package dev.sengi.engine.streaming;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.mapred.JobConf;

/** The variables that a script gets on top of the JVM's own. */
final class ScriptEnvironment {
    private static final String PYTHON_PATH = "PYTHONPATH";

    private ScriptEnvironment() {}

    /** Every setting under its current and its deprecated names, then {@code -cmdenv}, then {@code TMPDIR}. */
    static Map<String, String> of(JobConf conf) {
        conf.setDeprecatedProperties();
        int limit = conf.getInt("stream.jobconf.truncate.limit", -1);
        Map<String, String> variables = new HashMap<>();
        for (Map.Entry<String, String> setting : conf) {
            String value = conf.get(setting.getKey(), "");
            boolean cut = limit >= 0 && value.length() > limit;
            variables.put(variableName(setting.getKey()), cut ? value.substring(0, limit) : value);
        }
        for (String assignment : conf.get("stream.addenvironment", "").split(" ")) {
            int equals = assignment.indexOf('=');
            if (equals >= 0) {
                variables.put(assignment.substring(0, equals), assignment.substring(equals + 1));
            }
        }
        if (conf.getBoolean(ScriptJob.LINKED_PYTHON_KEY, false)) {
            String given = variables.getOrDefault(PYTHON_PATH, System.getenv(PYTHON_PATH));
            variables.put(PYTHON_PATH, given == null ? "." : "." + File.pathSeparator + given);
        }
        variables.put("TMPDIR", temporaryFolder());
        return variables;
    }

    static String temporaryFolder() {
        return System.getProperty("java.io.tmpdir");
    }

    private static String variableName(String key) {
        char[] name = key.toCharArray();
        for (int i = 0; i < name.length; i++) {
            if (name[i] > 'z' || !Character.isLetterOrDigit(name[i])) {
                name[i] = '_';
            }
        }
        return new String(name);
    }
}
