package dev.sengi.engine.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.jar.JobJarLoader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ShippedJarTest {
    private static final String COLLECTOR = "dev/sengi/engine/yarn/SengiCollector.class";

    private final JobConf conf = new JobConf(false);

    @TempDir
    Path folder;

    @Test
    void addsTheLibraryToACopyOfTheSameName() throws IOException {
        byte[] original = zip(Map.of("words.txt", new byte[] {'a'}, "META-INF/KEY.SF", new byte[0]));
        Path own = Files.write(folder.resolve("my job.jar"), original);
        conf.setJar(own.toString());

        Path shipped = ship();

        assertThat(shipped).hasFileName("my job.jar");
        assertThat(own).hasBinaryContent(original);
        try (FileSystem jar = FileSystems.newFileSystem(shipped)) {
            assertThat(jar.getPath("words.txt")).hasContent("a");
            assertThat(jar.getPath("META-INF/KEY.SF")).exists();
            assertThat(jar.getPath(COLLECTOR)).exists();
            assertThat(jar.getPath("META-INF/services")).doesNotExist();
        }
    }

    @Test
    void aJobWithoutAJarGetsTheLibraryAlone() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(ship())) {
            assertThat(jar.getPath(COLLECTOR)).exists();
        }
    }

    /** The job names no jar, and {@code -libjars} has put a loader of its own in front of the command's. */
    @Test
    void relinksHadoop1ClassesAndLibraries() throws Exception {
        Path own = Files.write(
                folder.resolve("old.jar"),
                zip(Map.of(
                        "Own.class",
                        countsAsInHadoop1("Own"),
                        "lib/library.jar",
                        zip(Map.of("Library.class", countsAsInHadoop1("Library"))),
                        "lib/broken.jar",
                        new byte[] {1},
                        "META-INF/KEY.SF",
                        new byte[0])));
        Path shipped;
        try (JobJarLoader loader = JobJarLoader.open(own, getClass().getClassLoader())) {
            conf.setClassLoader(new URLClassLoader(new URL[0], loader));
            shipped = ship();
        }

        Path library = folder.resolve("library.jar");
        try (FileSystem jar = FileSystems.newFileSystem(shipped)) {
            assertThat(jar.getPath("META-INF/KEY.SF")).doesNotExist();
            Files.copy(jar.getPath("lib/library.jar"), library);
        }
        Counter counter = new GenericCounter();
        try (URLClassLoader plain = new URLClassLoader(
                new URL[] {shipped.toUri().toURL(), library.toUri().toURL()})) {
            plain.loadClass("Own").getMethod("count", Counter.class).invoke(null, counter);
            plain.loadClass("Library").getMethod("count", Counter.class).invoke(null, counter);
        }
        assertThat(counter.getValue()).isEqualTo(2);
    }

    private Path ship() throws IOException {
        return ShippedJar.make(conf, Files.createDirectory(folder.resolve("shipped")));
    }

    /** In Hadoop 1, {@code Counter} was a class. */
    private static byte[] countsAsInHadoop1(String name) {
        String counter = "org/apache/hadoop/mapreduce/Counter";
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_6, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "count", "(L" + counter + ";)V", null, null);
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitInsn(Opcodes.LCONST_1);
        method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, counter, "increment", "(J)V", false);
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    private static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
