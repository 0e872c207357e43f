package dev.sengi.engine.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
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
 *
 * <p>A channel would not do: any one task that reads it with its interrupt flag set would close it for all.
 */
final class SpillFile implements Closeable {
    /** The JDK copies each transfer through native memory of the same size. */
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    private final Path folder;
    private final boolean encrypt;
    private final AtomicLong end = new AtomicLong();
    private @Nullable RandomAccessFile handle;
    private @Nullable Path undeleted;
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
            writeAt(block.offset, bytes, block.length);
        } catch (IOException e) {
            throw new SpillException("could not write map output to", folder, e);
        }
    }

    void read(StoredBlock block, byte[] bytes) throws IOException {
        try {
            readAt(block.offset, bytes, block.length);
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
        if (handle != null) {
            handle.close();
        }
        if (undeleted != null) {
            Files.deleteIfExists(undeleted);
        }
    }

    private synchronized void writeAt(long offset, byte[] bytes, int length) throws IOException {
        RandomAccessFile file = seek(offset);
        for (int done = 0; done < length; done += MAX_TRANSFER_BYTES) {
            file.write(bytes, done, Math.min(MAX_TRANSFER_BYTES, length - done));
        }
    }

    private synchronized void readAt(long offset, byte[] bytes, int length) throws IOException {
        RandomAccessFile file = seek(offset);
        for (int done = 0; done < length; ) {
            int count = file.read(bytes, done, Math.min(MAX_TRANSFER_BYTES, length - done));
            if (count < 0) {
                throw new IOException("the spill file is damaged: it was cut short");
            }
            done += count;
        }
    }

    private RandomAccessFile seek(long offset) throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (handle == null) {
            Path path = Files.createTempFile(folder, "spill", null);
            handle = new RandomAccessFile(path.toFile(), "rw");
            undeleted = path.toFile().delete() ? null : path;
        }
        handle.seek(offset);
        return handle;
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
