package dev.sengi.engine.jar;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Has the job's loader rewrite the classes of {@code HADOOP_CLASSPATH}. The launcher names this agent if there are any.
 *
 * <p>The JVM's own loader must still define them, as it does Hadoop's. Hadoop, Avro and Java's serialisation ask that
 * loader for classes by name, such as a JDBC driver or a {@code TupleWritable}'s members, and would get second copies.
 */
public final class ClassPathAgent implements ClassFileTransformer {
    private static volatile @Nullable Instrumentation jvm;
    private static volatile @Nullable ClassPathAgent working;

    private final JobJarLoader jobLoader;
    private final ClassLoader jvmLoader = ClassLoader.getSystemClassLoader();

    /** Sengi's library lies in one folder with all of Hadoop's. */
    private final String bundled = folderOf(ClassPathAgent.class.getProtectionDomain());

    private final Set<String> rewritten = ConcurrentHashMap.newKeySet();

    private ClassPathAgent(JobJarLoader jobLoader) {
        this.jobLoader = jobLoader;
    }

    public static void premain(String unused, Instrumentation instrumentation) {
        jvm = instrumentation;
    }

    /** Classes that are loaded already, such as an appender for the log, stay as they are. */
    static synchronized void rewriteWith(JobJarLoader jobLoader) {
        Instrumentation instrumentation = jvm;
        if (instrumentation != null && working == null) {
            ClassPathAgent agent = new ClassPathAgent(jobLoader);
            working = agent;
            instrumentation.addTransformer(agent);
        }
    }

    static @Nullable JobJarLoader loaderThatRewrote(Class<?> type) {
        ClassPathAgent agent = working;
        return agent != null && type.getClassLoader() == agent.jvmLoader && agent.rewritten.contains(type.getName())
                ? agent.jobLoader
                : null;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] original) {
        if (loader != jvmLoader || internalName == null || redefined != null || domain == null) {
            return null;
        }
        String folder = folderOf(domain);
        if (!folder.startsWith("file:") || folder.equals(bundled)) {
            return null;
        }
        String name = internalName.replace('/', '.');
        byte[] bytes = jobLoader.bytesToDefine(name, original);
        rewritten.add(name);
        return bytes == original ? null : bytes;
    }

    /** As a URL. Empty for a class that comes from no file. */
    private static String folderOf(ProtectionDomain domain) {
        CodeSource source = domain.getCodeSource();
        String location = source == null ? "" : String.valueOf(source.getLocation());
        return location.substring(0, location.lastIndexOf('/') + 1);
    }
}
