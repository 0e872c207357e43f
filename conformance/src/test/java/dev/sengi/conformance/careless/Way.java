package dev.sengi.conformance.careless;

import dev.sengi.conformance.Engine;
import dev.sengi.engine.jar.JobJarLoader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** How a program is run. */
enum Way {
    STOCK,
    /** As by {@code sengi jar}, whose loader rewrites the classes. */
    COMMAND,
    /** On a loader that Sengi has no say in. */
    LIBRARY;

    Engine engine() {
        return this == STOCK ? Engine.STOCK : Engine.SENGI;
    }

    URLClassLoader open(Path jar) throws IOException {
        ClassLoader parent = Way.class.getClassLoader();
        return this == COMMAND
                ? JobJarLoader.open(jar, parent)
                : new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent);
    }
}
