package dev.sengi.conformance.careless;

import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Loading;
import java.io.IOException;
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
        return (this == COMMAND ? Loading.COMMAND : Loading.LIBRARY).open(jar, Way.class.getClassLoader());
    }
}
