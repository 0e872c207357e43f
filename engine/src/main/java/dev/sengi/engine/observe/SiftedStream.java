package dev.sengi.engine.observe;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Standard output or error, without what is printed {@link Offstage}. */
final class SiftedStream extends PrintStream {
    private static int users;

    private final PrintStream target;

    private SiftedStream(PrintStream target) {
        super(target, true);
        this.target = target;
    }

    static synchronized void install() {
        if (users++ == 0) {
            System.setOut(new SiftedStream(System.out));
            System.setErr(new SiftedStream(System.err));
        }
    }

    /** A stream that someone else has set meanwhile stays. */
    static synchronized void uninstall() {
        if (--users == 0) {
            if (System.out instanceof SiftedStream sifted) {
                System.setOut(sifted.target);
            }
            if (System.err instanceof SiftedStream sifted) {
                System.setErr(sifted.target);
            }
        }
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (!Offstage.isCurrent()) {
            super.write(bytes, offset, length);
        }
    }

    /** Left to the target, whose encoding may not be the default one. */
    @Override
    public void print(@Nullable String text) {
        if (!Offstage.isCurrent()) {
            target.print(text);
        }
    }
}
