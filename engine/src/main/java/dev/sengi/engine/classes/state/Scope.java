package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The classes from which an analysis starts.
 *
 * @param named those that the tasks in question can make by reflection
 * @param ofEveryTask those among them that every task of a phase makes
 * @param later those that run after these tasks, in the same job
 */
record Scope(List<Class<?>> named, List<Class<?>> ofEveryTask, List<Class<?>> later) {
    private static final String OLD_REDUCER = "mapred.reducer.class";

    static Scope ofJob(Configuration conf) {
        List<Class<?>> named = NamedClasses.in(conf);
        List<Class<?>> ofEveryTask = mapper(conf, named);
        if (conf.getInt(MRJobConfig.NUM_REDUCES, 1) > 0) {
            ofEveryTask.addAll(reducer(conf, named));
        }
        return new Scope(named, ofEveryTask, List.of());
    }

    static Scope ofMaps(Configuration conf) {
        List<Class<?>> named = NamedClasses.in(conf, Set.of(MRJobConfig.REDUCE_CLASS_ATTR, OLD_REDUCER));
        return new Scope(named, mapper(conf, named), reducer(conf, NamedClasses.in(conf)));
    }

    /** Whether a record can reach the next mapper as the very objects that were emitted. */
    boolean hasOldApiChain() {
        for (Class<?> type : named) {
            if (type.getName().startsWith("org.apache.hadoop.mapred.lib.Chain")) {
                return true;
            }
        }
        return false;
    }

    /** Equal for equal scopes. A record's own hashCode takes a cold JVM some 20 ms to set up. */
    Object key() {
        return List.of(named, ofEveryTask, later);
    }

    private static List<Class<?>> mapper(Configuration conf, List<Class<?>> named) {
        boolean newApi = conf.getBoolean("mapred.mapper.new-api", false);
        return pick(named, conf.getTrimmed(newApi ? MRJobConfig.MAP_CLASS_ATTR : "mapred.mapper.class", ""));
    }

    private static List<Class<?>> reducer(Configuration conf, List<Class<?>> named) {
        boolean newApi = conf.getBoolean("mapred.reducer.new-api", false);
        return pick(named, conf.getTrimmed(newApi ? MRJobConfig.REDUCE_CLASS_ATTR : OLD_REDUCER, ""));
    }

    private static List<Class<?>> pick(List<Class<?>> classes, String name) {
        List<Class<?>> picked = new ArrayList<>();
        for (Class<?> type : classes) {
            if (type.getName().equals(name)) {
                picked.add(type);
            }
        }
        return picked;
    }
}
