package dev.sengi.engine.streaming;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A process whose output can be read to its true end. On Unix the JDK closes its own pipes as soon as the process has
 * exited, and so loses what that process's children write later. Named pipes stay open.
 */
record Child(Process process, InputStream stdout, InputStream stderr) {
    private static final @Nullable File MKFIFO = mkfifo();

    /** @param stem the start of two unused names in scratch space */
    static Child start(ProcessBuilder builder, Path stem) throws IOException {
        File out = new File(stem + "out");
        File err = new File(stem + "err");
        if (!makePipes(out, err)) {
            Process process = builder.start();
            return new Child(process, process.getInputStream(), process.getErrorStream());
        }
        InputStream stdout = null;
        InputStream stderr = null;
        // Opening one end of a named pipe waits for the other, unless somebody holds both.
        try (RandomAccessFile bothEndsOfOut = new RandomAccessFile(out, "rw");
                RandomAccessFile bothEndsOfErr = new RandomAccessFile(err, "rw")) {
            stdout = new BufferedInputStream(new FileInputStream(out));
            stderr = new BufferedInputStream(new FileInputStream(err));
            return new Child(builder.redirectOutput(out).redirectError(err).start(), stdout, stderr);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeStreams(stdout, stderr);
            throw e;
        } finally {
            Files.deleteIfExists(out.toPath());
            Files.deleteIfExists(err.toPath());
        }
    }

    /** For a process whose pipes nobody uses. */
    void discard() {
        process.destroyForcibly();
        IOUtils.closeStreams(stdout, stderr);
    }

    private static boolean makePipes(File out, File err) throws IOException {
        if (MKFIFO == null) {
            return false;
        }
        Process maker = new ProcessBuilder(MKFIFO.getPath(), "-m", "600", out.getPath(), err.getPath())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            return maker.waitFor() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Stopped while making a script's pipes");
        }
    }

    private static @Nullable File mkfifo() {
        File usual = new File("/usr/bin/mkfifo");
        return File.separatorChar != '/' ? null : usual.canExecute() ? usual : ScriptCommand.onPath("mkfifo");
    }
}
