package dev.sengi.engine.jar;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Set;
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

    private final Set<String> loadedBefore = new HashSet<>();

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
            for (Class<?> loaded : instrumentation.getInitiatedClasses(agent.jvmLoader)) {
                agent.loadedBefore.add(loaded.getName());
            }
            working = agent;
            instrumentation.addTransformer(agent);
        }
    }

    static boolean isWorking() {
        return working != null;
    }

    /** @param file where the JVM's loader finds the class */
    static boolean willRewrite(String type, URL file) {
        ClassPathAgent agent = working;
        String location = file.toString().replaceFirst("^jar:", "");
        int endOfJar = location.indexOf("!/");
        String holder =
                location.substring(0, endOfJar >= 0 ? endOfJar : location.length() - (type + ".class").length());
        return agent != null
                && agent.isTheJobs(folderOf(holder))
                && !agent.loadedBefore.contains(type.replace('/', '.'));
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
        if (!isTheJobs(folderOf(domain))) {
            return null;
        }
        String name = internalName.replace('/', '.');
        byte[] bytes = jobLoader.bytesToDefine(name, original);
        jobLoader.rewriter().noteGatedOnClassPath(name);
        return bytes == original ? null : bytes;
    }

    private boolean isTheJobs(String folder) {
        return folder.startsWith("file:") && !folder.equals(bundled);
    }

    /** As a URL. Empty for a class that comes from no file. */
    private static String folderOf(ProtectionDomain domain) {
        CodeSource source = domain.getCodeSource();
        return folderOf(source == null ? "" : String.valueOf(source.getLocation()));
    }

    private static String folderOf(String jarOrFolder) {
        return jarOrFolder.substring(0, jarOrFolder.lastIndexOf('/') + 1);
    }
}
