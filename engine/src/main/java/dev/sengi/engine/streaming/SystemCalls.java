package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is known of Linux's system calls on this processor, from {@code system-calls.txt}. */
final class SystemCalls {
    /** Null on other systems and processors. */
    static final @Nullable SystemCalls HERE = here();

    // The instructions and results of a seccomp filter, and where it finds a call's number and processor.
    private static final int LOAD = 0x20;
    private static final int JUMP_IF_EQUAL = 0x15;
    private static final int RETURN = 0x06;
    private static final int ALLOW = 0x7fff0000;
    private static final int STOP_FOR_TRACER = 0x7ff00000;
    private static final int NUMBER_OFFSET = 0;
    private static final int PROCESSOR_OFFSET = 4;

    enum Kind {
        /** Concerns only the script's own processes and pipes. The kernel lets it pass, at full speed. */
        FREE,
        /** Asks about a path. */
        LOOK,
        /** Opens a path, with its flags in the next argument. */
        OPEN,
        /** Changes a path. */
        CHANGE,
        CONTROL,
        CONNECT,
        SEND,
        SIGNAL,
        /** May do anything. */
        OTHER
    }

    /** @param paths which arguments are paths, as the table writes them */
    record Call(String name, Kind kind, List<String> paths) {}

    private final long processor;
    private final Map<Long, Call> byNumber = new TreeMap<>();
    private final Map<String, String> numbers = new HashMap<>();

    /** @param processor the kernel's {@code AUDIT_ARCH} value */
    private SystemCalls(int column, long processor) {
        this.processor = processor;
        for (String line : resource("system-calls.txt").split("\n")) {
            List<String> fields = List.of(line.split(" +"));
            if (!line.isEmpty() && !line.startsWith("#") && !fields.get(column).equals("-")) {
                Call call = new Call(fields.get(0), Kind.valueOf(fields.get(3)), fields.subList(4, fields.size()));
                byNumber.put(Long.valueOf(fields.get(column)), call);
                numbers.put(call.name, fields.get(column));
            }
        }
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(SystemCalls.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A program for another processor, such as a 32-bit one, numbers its calls differently. */
    Call find(long callersProcessor, long number) {
        Call known = callersProcessor == processor ? byNumber.get(number) : null;
        return known != null ? known : new Call("number " + number, Kind.OTHER, List.of());
    }

    String numberOf(String name) {
        return Objects.requireNonNull(numbers.get(name), name);
    }

    /** In hexadecimal: a seccomp program that lets the free calls pass, and stops all others for the tracer. */
    String filter() {
        ByteBuffer program = ByteBuffer.allocate(16 * byNumber.size() + 64).order(ByteOrder.LITTLE_ENDIAN);
        put(program, LOAD, 0, 0, PROCESSOR_OFFSET);
        put(program, JUMP_IF_EQUAL, 1, 0, processor);
        put(program, RETURN, 0, 0, STOP_FOR_TRACER);
        put(program, LOAD, 0, 0, NUMBER_OFFSET);
        byNumber.forEach((number, call) -> {
            if (call.kind == Kind.FREE) {
                put(program, JUMP_IF_EQUAL, 0, 1, number);
                put(program, RETURN, 0, 0, ALLOW);
            }
        });
        put(program, RETURN, 0, 0, STOP_FOR_TRACER);
        return HexFormat.of().formatHex(program.array(), 0, program.position());
    }

    private static void put(ByteBuffer program, int code, int skipIfTrue, int skipIfFalse, long operand) {
        program.putShort((short) code)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt((int) operand);
    }

    private static @Nullable SystemCalls here() {
        return switch (System.getProperty("os.name") + " " + System.getProperty("os.arch")) {
            case "Linux amd64" -> new SystemCalls(1, 0xc000003eL);
            case "Linux aarch64" -> new SystemCalls(2, 0xc00000b7L);
            default -> null;
        };
    }
}
