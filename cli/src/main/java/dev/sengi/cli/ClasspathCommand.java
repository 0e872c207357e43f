package dev.sengi.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(
        name = "classpath",
        description = "Print a class path for javac and java: Sengi's library first, then Hadoop.",
        customSynopsis = "sengi classpath")
final class ClasspathCommand implements Subcommand {
    @Override
    public int run() throws IOException {
        List<String> entries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            entries.addAll(entry.endsWith("sengi-cli.jar") ? namedInManifest(Path.of(entry)) : List.of(entry));
        }
        System.out.println(String.join(File.pathSeparator, entries));
        return 0;
    }

    private static List<String> namedInManifest(Path commandJar) throws IOException {
        try (JarFile jar = new JarFile(commandJar.toFile())) {
            String names = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return Stream.of(names.split(" "))
                    .map(name -> commandJar.resolveSibling(name).toString())
                    .toList();
        }
    }

    @Override
    public void prepare() {}
}
