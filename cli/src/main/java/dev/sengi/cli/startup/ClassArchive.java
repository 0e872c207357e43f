package dev.sengi.cli.startup;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/**
 * Makes the archive from which the JVM maps Hadoop's and Sengi's classes, ready parsed. The launcher runs this when it
 * finds none. The archive holds no class of a user's job, so one serves all jobs.
 *
 * <p>It only saves time. Whatever goes wrong, the run goes on without it.
 */
public final class ClassArchive {
    /** Each is some 35 MB, and suits one Java with one installation. */
    private static final int ARCHIVES_KEPT = 3;

    private static final long STEP_TIMEOUT_SECONDS = 120;
    private static final String ORIGIN_SUFFIX = ".origin";

    private final Path commandJar = Path.of(System.getProperty("java.class.path"));
    private final Path archive;
    private final Path work;
    private final Path log;

    private ClassArchive(Path archive) {
        this.archive = archive;
        work = archive.resolveSibling("sengi-rehearsal");
        log = archive.resolveSibling("sengi-archive.log");
    }

    public static void main(String[] args) throws InterruptedException {
        Path archive = Path.of(args[0]).toAbsolutePath();
        try {
            Files.createDirectories(archive.resolveSibling(""));
            // Runs that start meanwhile do not wait.
            try (FileChannel lock = FileChannel.open(archive.resolveSibling("sengi-archive.lock"), CREATE, WRITE)) {
                if (lock.tryLock() != null) {
                    new ClassArchive(archive).make();
                }
            }
        } catch (IOException e) {
            tell("starts will be slower: cannot write " + archive + "; SENGI_CACHE names another folder");
        }
    }

    /**
     * Has the next run replace an archive that the JVM refused because it was made for another Java or build. The
     * launcher cannot always tell: a version manager changes the JVM behind one {@code java} file.
     */
    static void discardIfOutdated() {
        String archive = System.getProperty("sengi.archive");
        if (archive != null && !System.getProperty("java.vm.info").contains("sharing")) {
            try {
                if (!Files.readString(Path.of(archive + ORIGIN_SUFFIX)).equals(origin())) {
                    Files.delete(Path.of(archive));
                }
            } catch (IOException e) {
                // A read-only installation keeps its archive.
            }
        }
    }

    private static String origin() {
        String commandJar = System.getProperty("java.class.path").split(File.pathSeparator)[0];
        return System.getProperty("java.vm.version") + " " + commandJar + " " + new File(commandJar).lastModified();
    }

    private static void tell(String line) {
        if (Boolean.getBoolean("sengi.terminal")) {
            System.err.println("sengi: " + line);
        }
    }

    private void make() throws IOException, InterruptedException {
        tell("preparing for quick starts, once");
        deleteWork();
        Files.createDirectory(work);
        Files.deleteIfExists(log);
        try {
            Path classList = work.resolve("classes.txt");
            Path made = work.resolve("archive");
            if (!rehearse(classList) || !dump(classList, made)) {
                // An empty archive tells the launcher not to try again.
                Files.deleteIfExists(made);
                Files.createFile(made);
                tell("starts will be slower: see " + log);
            }
            Files.writeString(Path.of(archive + ORIGIN_SUFFIX), origin());
            // The JVM leaves it read-only, which on Windows also forbids replacing it.
            made.toFile().setWritable(true);
            // A jar dated in the future would otherwise be newer at every start.
            made.toFile()
                    .setLastModified(Math.max(
                            System.currentTimeMillis(), commandJar.toFile().lastModified() + 1));
            Files.move(made, archive, StandardCopyOption.ATOMIC_MOVE);
            deleteOldArchives();
        } finally {
            deleteWork();
        }
    }

    private boolean rehearse(Path classList) throws IOException, InterruptedException {
        return java(
                "-XX:DumpLoadedClassList=" + classList,
                "-XX:TieredStopAtLevel=1",
                "dev.sengi.cli.Main",
                "--threads=2",
                "-Dsengi.lane.bytes=1",
                "-Dhadoop.tmp.dir=" + work.resolve("tmp"),
                "jar",
                commandJar.resolveSibling("sengi-cli-rehearsal.jar").toString(),
                work.toString());
    }

    private boolean dump(Path classList, Path made) throws IOException, InterruptedException {
        Files.write(classList, sengiClasses(), APPEND);
        return java(
                "-Xshare:dump",
                "-Xlog:cds*=error:stderr",
                "-XX:SharedClassListFile=" + classList,
                "-XX:SharedArchiveFile=" + made);
    }

    /** All of them, so that the paths that the rehearsal missed start quickly too. */
    private List<String> sengiClasses() throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(commandJar.resolveSibling(""), "sengi-*.jar")) {
            for (Path jar : jars) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    for (ZipEntry entry : Collections.list(zip.entries())) {
                        if (entry.getName().endsWith(".class")) {
                            names.add(
                                    entry.getName().substring(0, entry.getName().lastIndexOf('.')));
                        }
                    }
                }
            }
        }
        return names;
    }

    /** An archive is good only for the flags that it was made with, so the launcher's are handed on. */
    private boolean java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", commandJar.toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
        try {
            return process.waitFor(STEP_TIMEOUT_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    private void deleteOldArchives() throws IOException {
        File[] archives =
                archive.resolveSibling("").toFile().listFiles((folder, name) -> name.matches("sengi-[0-9]+\\.jsa"));
        Arrays.sort(archives, Comparator.comparingLong(File::lastModified).reversed());
        for (int i = ARCHIVES_KEPT; i < archives.length; i++) {
            Files.deleteIfExists(archives[i].toPath());
            Files.deleteIfExists(Path.of(archives[i] + ORIGIN_SUFFIX));
        }
    }

    private void deleteWork() throws IOException {
        FileUtils.deleteDirectory(work.toFile());
    }
}
