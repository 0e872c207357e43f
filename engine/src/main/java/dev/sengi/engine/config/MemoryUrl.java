package dev.sengi.engine.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.function.Supplier;

/** Lets Hadoop read a configuration file that is on no disk. */
public final class MemoryUrl extends URLStreamHandler {
    private final Supplier<byte[]> content;

    private MemoryUrl(Supplier<byte[]> content) {
        this.content = content;
    }

    /** {@code content} is asked each time that the file is read. */
    public static URL of(String name, Supplier<byte[]> content) {
        try {
            return new URL("sengi", "", -1, name, new MemoryUrl(content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected URLConnection openConnection(URL url) {
        return new URLConnection(url) {
            @Override
            public void connect() {}

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(content.get());
            }
        };
    }
}
