package dev.sengi.engine.classes.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a {@link StringTokenizer} with the default delimiters, where {@link LocalTokenizers} has shown that the
 * job only asks it for the next token and whether there is one.
 *
 * <p>It finds the token edges of 64 bytes at a time, as bit masks, so a token's length costs no mispredicted branch.
 * A {@code Text} is cut up before it is decoded. That gives the same tokens, because the delimiters are ASCII and no
 * UTF-8 sequence, malformed or not, takes in an ASCII byte.
 */
public final class WhitespaceTokenizer extends StringTokenizer {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = EACH_BYTE << 7;
    /** Multiplying by this gathers the lowest bit of each byte in the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    /** If null, {@code bytes} is a text's UTF-8. Otherwise it has one byte for each char of this string. */
    private final @Nullable String string;
    /** A private copy, since the job may change the text meanwhile. Padded, so that it can be read as longs. */
    private final byte[] bytes;

    private final int length;

    private int blockStart = -Long.SIZE;
    private long tokenStarts;
    private long tokenEnds;
    private long endsInDelimiter = 1;
    private boolean asciiSoFar = true;

    public WhitespaceTokenizer(String string) {
        super("", "");
        this.string = string;
        length = string.length();
        bytes = bytePerChar(string);
    }

    /** Tokenizes {@code text.toString()}. */
    public WhitespaceTokenizer(Text text) {
        super("", "");
        if (text.getClass() == Text.class) {
            string = null;
            length = text.getLength();
            bytes = Arrays.copyOf(text.getBytes(), length + Long.BYTES);
        } else {
            string = text.toString();
            length = string.length();
            bytes = bytePerChar(string);
        }
    }

    /** Does {@code text.set(tokens.nextToken())}, if it can without making the string. */
    public static void setToNextToken(Text text, StringTokenizer tokens) {
        if (!(tokens instanceof WhitespaceTokenizer own)) {
            TextCalls.set(text, tokens.nextToken());
            return;
        }
        int start = own.takeStart();
        int end = own.takeEnd();
        if (own.asciiSoFar && text.getClass() == Text.class) {
            TextCalls.setAscii(text, own.bytes, start, end);
        } else {
            TextCalls.set(text, own.token(start, end));
        }
    }

    @Override
    public boolean hasMoreTokens() {
        while (tokenStarts == 0) {
            if (blockStart >= length - Long.SIZE) {
                return false;
            }
            scanNextBlock();
        }
        return true;
    }

    @Override
    public String nextToken() {
        return token(takeStart(), takeEnd());
    }

    private String token(int start, int end) {
        return string == null ? new String(bytes, start, end - start, UTF_8) : string.substring(start, end);
    }

    private int takeStart() {
        if (!hasMoreTokens()) {
            throw new NoSuchElementException();
        }
        int start = blockStart + Long.numberOfTrailingZeros(tokenStarts);
        tokenStarts &= tokenStarts - 1;
        return start;
    }

    private int takeEnd() {
        while (tokenEnds == 0) {
            scanNextBlock();
        }
        int end = blockStart + Long.numberOfTrailingZeros(tokenEnds);
        tokenEnds &= tokenEnds - 1;
        return end;
    }

    private void scanNextBlock() {
        blockStart += Long.SIZE;
        int count = Math.min(Long.SIZE, length - blockStart);
        long delimiters = count == Long.SIZE ? 0 : -1L << count;
        long seen = 0;
        for (int offset = 0; offset < count; offset += Long.BYTES) {
            long eight = (long) LONGS.get(bytes, blockStart + offset);
            seen |= eight;
            delimiters |= delimiterBits(eight) << offset;
        }
        asciiSoFar &= (seen & HIGH_BITS) == 0;
        long afterDelimiter = delimiters << 1 | endsInDelimiter;
        endsInDelimiter = delimiters >>> 63;
        tokenStarts = ~delimiters & afterDelimiter;
        tokenEnds = delimiters & ~afterDelimiter;
    }

    /** One bit for each byte that is a tab, line feed, form feed, carriage return or space. */
    private static long delimiterBits(long eight) {
        long low = eight & ~HIGH_BITS;
        long inRanges = between(low, '\t', '\n') | between(low, '\f', '\r') | between(low, ' ', ' ');
        return ((inRanges & ~eight & HIGH_BITS) >>> 7) * GATHER >>> 56;
    }

    /** The answer for each 7-bit byte is in its high bit. */
    private static long between(long low, char first, char last) {
        return (low + (0x80 - first) * EACH_BYTE) ^ (low + (0x7f - last) * EACH_BYTE);
    }

    private static byte[] bytePerChar(String string) {
        byte[] utf8 = string.getBytes(UTF_8);
        byte[] bytes = Arrays.copyOf(utf8, string.length() + Long.BYTES);
        if (utf8.length != string.length()) {
            for (int i = 0; i < string.length(); i++) {
                bytes[i] = (byte) Math.min(string.charAt(i), 0x80);
            }
        }
        return bytes;
    }
}
