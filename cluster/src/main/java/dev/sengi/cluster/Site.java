package dev.sengi.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A folder of Hadoop's site files. */
record Site(Path folder) {
    /** All settings go in every file, because each of Hadoop's default files overrides the site files before it. */
    static Site write(Configuration settings, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String part : List.of("core", "hdfs", "mapred", "yarn")) {
            try (OutputStream out = Files.newOutputStream(folder.resolve(part + "-site.xml"))) {
                settings.writeXml(out);
            }
        }
        try (InputStream logging = Site.class.getResourceAsStream("/log4j.properties")) {
            Files.copy(logging, folder.resolve("log4j.properties"));
        }
        return new Site(folder);
    }

    /** A process that finds this site, and no other. */
    ProcessBuilder client(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("HADOOP_"));
        builder.environment().put("HADOOP_CONF_DIR", folder.toString());
        return builder;
    }
}
