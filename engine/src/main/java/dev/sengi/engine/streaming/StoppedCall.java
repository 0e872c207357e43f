package dev.sengi.engine.streaming;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A system call that a thread of a script is about to make. The thread stands still, so its memory can be read. */
final class StoppedCall {
    private static final int MAX_PATH_BYTES = 4096;
    private static final int WORKING_FOLDER = -100;

    final SystemCalls.Call call;

    /** The thread's folder in {@code /proc}. */
    final Path thread;

    private final long[] arguments = new long[6];

    StoppedCall(DataInputStream tracer, SystemCalls calls) throws IOException {
        thread = Path.of("/proc/" + tracer.readLong());
        call = calls.find(tracer.readLong(), tracer.readLong());
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = tracer.readLong();
        }
    }

    long argument(int index) {
        return arguments[index];
    }

    /** The nth argument after the call's first path, counting from 1. */
    long afterPath(int nth) {
        return arguments[index(call.paths().get(0)) + nth];
    }

    /** The call's nth path, made absolute. Null if it is empty, as where the call means a descriptor. */
    @Nullable
    Path path(int nth) throws IOException {
        String place = call.paths().get(nth);
        int index = index(place);
        int folder = place.startsWith("@") ? (int) arguments[index - 1] : WORKING_FOLDER;
        return arguments[index] == 0 ? null : pathAt(arguments[index], folder);
    }

    /** As {@link #path}, for a name at this address. */
    @Nullable
    Path pathAt(long address) throws IOException {
        return pathAt(address, WORKING_FOLDER);
    }

    /** Fewer bytes if the memory ends before. */
    byte[] memory(long address, int length) throws IOException {
        try (RandomAccessFile memory =
                new RandomAccessFile(thread.resolve("mem").toFile(), "r")) {
            byte[] bytes = new byte[length];
            memory.seek(address);
            return Arrays.copyOf(bytes, Math.max(0, memory.read(bytes)));
        }
    }

    private @Nullable Path pathAt(long address, int folder) throws IOException {
        byte[] name = memory(address, MAX_PATH_BYTES);
        if (name.length == 0) {
            throw new IOException("no memory at " + address);
        }
        if (name[0] == 0) {
            return null;
        }
        // A URI is the only way to a Path that keeps bytes which the locale cannot decode.
        StringBuilder escaped = new StringBuilder("/");
        for (int i = 0; i < name.length && name[i] != 0; i++) {
            if (name[i] != '/') {
                HexFormat.of().toHexDigits(escaped.append('%'), name[i]);
            } else if (i > 0 && name[i - 1] != '/') {
                escaped.append('/');
            }
        }
        Path path = Path.of(URI.create("file://" + escaped));
        if (name[0] == '/') {
            return path;
        }
        Path start = Files.readSymbolicLink(thread.resolve(folder == WORKING_FOLDER ? "cwd" : "fd/" + folder));
        return start.resolve(path.subpath(0, path.getNameCount()));
    }

    private static int index(String place) {
        return place.charAt(place.length() - 1) - '0';
    }
}
