package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * One file for any number of runs, so that no merge runs short of file descriptors. Thread-safe. It is made on the
 * first write and deleted on close; where the system allows, it loses its name at once and so cannot outlive a crash.
 */
final class SpillFile implements Closeable {
    /** The JDK copies each transfer through a native buffer of the same size, which it keeps. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    private final Path folder;
    private final boolean encrypt;
    private final AtomicLong end = new AtomicLong();
    private @Nullable FileChannel channel;
    private @Nullable SecretKey key;
    private boolean closed;

    SpillFile(Path folder, boolean encrypt) {
        this.folder = folder;
        this.encrypt = encrypt;
    }

    SpillFile newSibling() {
        return new SpillFile(folder, encrypt);
    }

    /** Notes the place and checksum in {@code block}. Encrypts {@code bytes} in place. */
    void write(byte[] bytes, StoredBlock block) throws IOException {
        block.offset = end.getAndAdd(block.length);
        block.checksum = checksum(bytes, block.length);
        applyCipher(bytes, block);
        try {
            for (int done = 0; done < block.length; ) {
                done += channel().write(window(bytes, done, block.length), block.offset + done);
            }
        } catch (IOException e) {
            throw new SpillException("could not write map output to", folder, e);
        }
    }

    void read(StoredBlock block, byte[] bytes) throws IOException {
        try {
            for (int done = 0; done < block.length; ) {
                int count = channel().read(window(bytes, done, block.length), block.offset + done);
                if (count < 0) {
                    throw new IOException("the spill file is damaged: it was cut short");
                }
                done += count;
            }
            applyCipher(bytes, block);
            if (checksum(bytes, block.length) != block.checksum) {
                throw new IOException("the spill file is damaged: wrong checksum at byte " + block.offset);
            }
        } catch (IOException e) {
            throw new SpillException("could not read map output back from", folder, e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (channel != null) {
            channel.close();
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile(folder, "spill", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return channel;
    }

    /** Counter mode is its own inverse. No two blocks share an offset, so none share a counter. */
    private void applyCipher(byte[] bytes, StoredBlock block) throws IOException {
        if (!encrypt) {
            return;
        }
        try {
            byte[] counter = ByteBuffer.allocate(16).putLong(block.offset).array();
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            cipher.init(Cipher.ENCRYPT_MODE, key(), new IvParameterSpec(counter));
            cipher.doFinal(bytes, 0, block.length, bytes);
        } catch (GeneralSecurityException e) {
            throw new IOException("The job asks for encrypted spills, but this JVM cannot provide AES", e);
        }
    }

    private synchronized SecretKey key() throws GeneralSecurityException {
        if (key == null) {
            key = KeyGenerator.getInstance("AES").generateKey();
        }
        return key;
    }

    private static ByteBuffer window(byte[] bytes, int from, int length) {
        return ByteBuffer.wrap(bytes, from, Math.min(MAX_TRANSFER_BYTES, length - from));
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    /** Names the folder and the setting, which the system's own message does not. */
    private static final class SpillException extends IOException {
        private static final long serialVersionUID = 1;

        SpillException(String what, Path folder, IOException cause) {
            super("Sengi " + what + " " + folder + ", which mapreduce.cluster.local.dir moves", cause);
        }
    }
}
