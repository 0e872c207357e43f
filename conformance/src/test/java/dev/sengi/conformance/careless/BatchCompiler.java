package dev.sengi.conformance.careless;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles programs against this JVM's class path, many at a time, as each call of the compiler has a high price. */
final class BatchCompiler implements Closeable {
    static final String JAR = "job.jar";

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
    private final Path folder;

    BatchCompiler(Path folder) {
        this.folder = folder;
    }

    /** Holds {@code Main.java} and {@link #JAR}, once the program is compiled. */
    Path folderOf(Program program) {
        return folder.resolve("seed-" + program.seed());
    }

    void compile(List<Program> programs) throws IOException {
        for (boolean plain : new boolean[] {true, false}) {
            List<Program> alike = programs.stream()
                    .filter(program -> program.plainConcatenation() == plain)
                    .toList();
            if (!alike.isEmpty()) {
                compile(alike, "-XDstringConcat=" + (plain ? "inline" : "indyWithConstants"));
            }
        }
    }

    private void compile(List<Program> programs, String option) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Program program : programs) {
            Path source = Files.createDirectories(folderOf(program)).resolve("Main.java");
            sources.add(Files.writeString(source, program.source()));
        }
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
        StringWriter messages = new StringWriter();
        List<String> options = List.of("-proc:none", "-nowarn", "-implicit:none", option);
        if (!javac.getTask(messages, files, null, options, null, files.getJavaFileObjectsFromPaths(sources))
                .call()) {
            throw new IllegalStateException("an idiom does not compile in its place:\n" + messages);
        }
        for (Program program : programs) {
            pack(folder.resolve(program.packageName()), folderOf(program).resolve(JAR));
        }
    }

    private static void pack(Path classes, Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                Stream<Path> listing = Files.list(classes)) {
            out.setLevel(0);
            for (Path file : listing.sorted().toList()) {
                out.putNextEntry(new JarEntry(classes.getFileName() + "/" + file.getFileName()));
                Files.copy(file, out);
                Files.delete(file);
            }
        }
        Files.delete(classes);
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
