package dev.sengi.cli.splits;

import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MAXSIZE;
import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MINSIZE;

import dev.sengi.engine.plan.splits.Given;
import dev.sengi.engine.plan.splits.IdleSetting;
import dev.sengi.engine.plan.splits.SplitRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** A configuration that notes which keys are read, and so knows a misspelt or misplaced {@code -D} without a list. */
final class TypedSettings extends JobConf {
    private static final List<String> SIZES = List.of(SPLIT_MINSIZE, SPLIT_MAXSIZE, SplitRule.LOCAL_BLOCK_SIZE);
    private static final List<String> FORMATS =
            List.of(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, "mapred.input.format.class");

    /** Null while {@link JobConf}'s constructor runs. */
    private final @Nullable Set<String> read = ConcurrentHashMap.newKeySet();

    @Override
    public String get(String name) {
        return super.get(noted(name));
    }

    @Override
    public String get(String name, String fallback) {
        return super.get(noted(name), fallback);
    }

    /** Hadoop's own failure would name neither the key nor where it was set. */
    void checkValues() {
        for (String key : SIZES) {
            check(key, () -> getLong(key, 0), "a whole number of bytes, with no unit: 64 MiB is 67108864");
        }
        check(
                MRJobConfig.NUM_MAPS,
                () -> Objects.checkIndex(getNumMapTasks(), Integer.MAX_VALUE),
                "a whole number from 0 up");
        for (String key : FORMATS) {
            Class<?> api = key.equals(FORMATS.get(0))
                    ? org.apache.hadoop.mapreduce.InputFormat.class
                    : org.apache.hadoop.mapred.InputFormat.class;
            check(key, () -> getClass(key, api).asSubclass(api), "an " + api.getName() + " on HADOOP_CLASSPATH");
        }
    }

    /** The settings on the command line that nothing has read, and that no view has explained. */
    List<IdleSetting> unread(List<Survey.View> views) {
        Map<String, IdleSetting> unread = new TreeMap<>();
        for (Map.Entry<String, String> entry : this) {
            String key = entry.getKey();
            String[] sources = getPropertySources(key);
            if (sources != null && sources.length > 1 && sources[1].startsWith(Given.TYPED_AS) && !wasRead(key)) {
                Given given =
                        new Given(sources[1].substring(Given.TYPED_AS.length()), entry.getValue(), Given.COMMAND_LINE);
                unread.put(given.name(), new IdleSetting(given, "not read when the splits are made", guess(given)));
            }
        }
        views.forEach(
                view -> view.idle().forEach(idle -> unread.remove(idle.given().name())));
        return List.copyOf(unread.values());
    }

    /** A file system may read its keys from a copy. */
    private boolean wasRead(String key) {
        return key.startsWith("sengi.")
                || (key.startsWith("fs.") && guessSize(key) == null)
                || (read != null && Given.namesOf(key).stream().anyMatch(read::contains));
    }

    private static @Nullable String guess(Given given) {
        String size = guessSize(given.name());
        if (size != null) {
            return "-D " + size + "=" + given.value();
        }
        return given.name().matches(".*(maps|mappers|map\\.?tasks?)") ? "--maps " + given.value() : null;
    }

    private static @Nullable String guessSize(String name) {
        if (name.contains("split")) {
            return name.contains("min") ? SPLIT_MINSIZE : SPLIT_MAXSIZE;
        }
        return name.matches(".*block\\.?size") ? SplitRule.LOCAL_BLOCK_SIZE : null;
    }

    private void check(String key, Callable<?> reading, String expected) {
        try {
            reading.call();
        } catch (Exception e) {
            throw new IllegalArgumentException(Given.of(this, key) + " would fail a job: it must be " + expected, e);
        }
    }

    private String noted(String name) {
        if (read != null) {
            read.add(name);
        }
        return name;
    }
}
