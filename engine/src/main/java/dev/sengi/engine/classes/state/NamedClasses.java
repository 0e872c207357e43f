package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;

/** The classes that a job's configuration names, under any key: all that Hadoop or the job can make by reflection. */
final class NamedClasses {
    /** Job ids and the like are new with every job, so the words known to name nothing are dropped now and then. */
    private static final int MAX_REMEMBERED = 10_000;

    /** Looking for a class that is not there searches the whole class path. */
    private static final Map<ClassLoader, Set<String>> NOT_CLASSES = new WeakHashMap<>();

    private NamedClasses() {}

    /** Sorted by name. Hadoop's defaults are left out: they name only its own classes, some 150 of them. */
    static List<Class<?>> in(Configuration conf) {
        return in(conf, Set.of());
    }

    static List<Class<?>> in(Configuration conf, Set<String> keysToSkip) {
        Map<String, Class<?>> classes = new TreeMap<>();
        Set<String> notClasses = notClasses(conf.getClassLoader());
        for (Map.Entry<String, String> setting : conf) {
            String key = setting.getKey();
            if (key.equals("mapreduce.job.name")
                    || keysToSkip.contains(key)
                    || isDefault(conf.getPropertySources(key))) {
                continue;
            }
            String value = setting.getValue().contains("${") ? conf.get(key, "") : setting.getValue();
            for (StringTokenizer words = new StringTokenizer(value, ",;:=()[]{}|\"' \t\r\n"); words.hasMoreTokens(); ) {
                String word = words.nextToken();
                if (isClassName(word) && !notClasses.contains(word)) {
                    Class<?> type = Program.load(word, conf.getClassLoader());
                    if (type == null) {
                        notClasses.add(word);
                    } else {
                        classes.put(Origin.nameOf(type), type);
                    }
                }
            }
        }
        return new ArrayList<>(classes.values());
    }

    static boolean isClassName(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (word.charAt(i) != '.' && !Character.isJavaIdentifierPart(word.charAt(i))) {
                return false;
            }
        }
        return !word.isEmpty() && Character.isJavaIdentifierStart(word.charAt(0));
    }

    private static boolean isDefault(String[] sources) {
        return sources != null && sources.length > 0 && sources[0].endsWith("-default.xml");
    }

    private static synchronized Set<String> notClasses(ClassLoader loader) {
        Set<String> words = NOT_CLASSES.get(loader);
        if (words == null || words.size() > MAX_REMEMBERED) {
            words = Collections.synchronizedSet(new HashSet<>());
            NOT_CLASSES.put(loader, words);
        }
        return words;
    }
}
