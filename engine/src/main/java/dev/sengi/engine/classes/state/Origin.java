package dev.sengi.engine.classes.state;

import java.security.CodeSource;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Tells a job's own classes from those whose inner workings are trusted, which are neither read nor copied. */
public final class Origin {
    /** Known by their packages, since a fat jar leaves nothing else to know them by. */
    private static final Names LIBRARIES = new Names("""
            java/* jdk/* sun/* dev/sengi/jobs/* dev/sengi/cli/* picocli/* scala/* kotlin/*
            org/apache/hadoop/shaded/* org/apache/hadoop/thirdparty/* org/apache/hadoop/streaming/*
            org/slf4j/* org/apache/log4j/* org/apache/logging/* ch/qos/logback/* org/apache/commons/*
            com/google/common/* com/google/gson/* com/google/protobuf/* com/fasterxml/* org/codehaus/jackson/*
            org/json/* org/jsoup/* org/joda/time/* com/opencsv/* au/com/bytecode/opencsv/* it/unimi/dsi/fastutil/*
            org/apache/avro/* org/apache/parquet/* org/apache/orc/* org/apache/lucene/*
            junit/* org/junit/* org/opentest4j/* org/hamcrest/* org/assertj/* org/apache/maven/surefire/*""");

    /** Where the shade plugin has moved a library, its old package is the end of the new one. */
    private static final String[] OFTEN_RELOCATED = {"com/google/common/", "com/fasterxml/", "org/apache/commons/"};

    private static final Names HADOOP_JARS = new Names("""
            hadoop-common-* hadoop-client-* hadoop-mapreduce-client-* hadoop-hdfs-* hadoop-yarn-* hadoop-auth-*
            hadoop-annotations-* hadoop-aws-* hadoop-azure-*""");

    /** The packages below org.apache.hadoop that count as Hadoop's in a jar that bundles it with a job. */
    private static final Names HADOOP_PACKAGES = new Names("""
            conf/* crypto/* filecache/* fs/* hdfs/* io/* ipc/* mapred/* mapreduce/* net/* security/* util/* yarn/*""");

    private static final String HADOOP = "org/apache/hadoop/";

    private Origin() {}

    public static boolean isJobClass(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        String name = nameOf(type);
        if (loader == null || loader == ClassLoader.getPlatformClassLoader() || isLibrary(name)) {
            return false;
        }
        if (name.startsWith("dev/sengi/engine/") || name.startsWith("dev/sengi/shaded/")) {
            return !location(type).equals(location(Origin.class));
        }
        if (!name.startsWith(HADOOP)) {
            return true;
        }
        // Hadoop's examples and tests, and jobs that began as copies of them, live in its packages too.
        String location = location(type);
        String jar = location.substring(location.lastIndexOf('/') + 1);
        if (HADOOP_JARS.has(jar)) {
            return jar.endsWith("-tests.jar");
        }
        return !(usesHadoopPackage(name) && location.equals(location(Configuration.class)));
    }

    /** The one of these classes to keep a verdict with: the job's own, and from its loader if any is. */
    static @Nullable Class<?> anchor(List<Class<?>> types, ClassLoader loader) {
        Class<?> anchor = null;
        for (Class<?> type : types) {
            if (isJobClass(type) && (anchor == null || type.getClassLoader() == loader)) {
                anchor = type;
            }
        }
        return anchor;
    }

    static boolean isLibrary(String name) {
        return LIBRARIES.has(unrelocated(name));
    }

    static String unrelocated(String name) {
        for (String library : OFTEN_RELOCATED) {
            int start = name.indexOf(library);
            if (start > 0) {
                return name.substring(start);
            }
        }
        return name;
    }

    static boolean usesHadoopPackage(String name) {
        return name.startsWith(HADOOP) && HADOOP_PACKAGES.has(name.substring(HADOOP.length()));
    }

    /** The name as class files spell it, with slashes. */
    static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private static String location(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source == null || source.getLocation() == null
                ? ""
                : source.getLocation().getPath();
    }
}
