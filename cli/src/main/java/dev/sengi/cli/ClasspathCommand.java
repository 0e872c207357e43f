package dev.sengi.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import picocli.CommandLine.Command;

@Command(
        name = "classpath",
        description = "Print a class path for javac and java: Sengi's library first, then Hadoop.",
        customSynopsis = "sengi classpath")
final class ClasspathCommand implements Subcommand {
    @Override
    public int run() throws IOException {
        // The launcher's class path is the command's jar, whose manifest lists the others, and then the user's entries.
        List<String> launched = List.of(System.getProperty("java.class.path").split(File.pathSeparator));
        Path commandJar = Path.of(launched.get(0));
        List<String> entries = new ArrayList<>();
        try (JarFile jar = new JarFile(commandJar.toFile())) {
            for (String name : jar.getManifest()
                    .getMainAttributes()
                    .getValue(Attributes.Name.CLASS_PATH)
                    .split(" ")) {
                entries.add(commandJar.resolveSibling(name).toString());
            }
        }
        entries.addAll(launched.subList(1, launched.size()));
        System.out.println(String.join(File.pathSeparator, entries));
        return 0;
    }

    @Override
    public void prepare() {}
}
