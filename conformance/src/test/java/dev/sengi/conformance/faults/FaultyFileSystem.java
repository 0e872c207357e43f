package dev.sengi.conformance.faults;

import dev.sengi.conformance.faults.Fault.Site;
import dev.sengi.engine.fs.LocalFiles;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Sengi's local file system, with a {@link Fault} site at each operation. For {@code fs.file.impl}. */
final class FaultyFileSystem extends LocalFileSystem {
    private static final Configuration PLAIN = new Configuration();

    FaultyFileSystem() throws IOException {
        super(sengisRawLayer());
    }

    private static FileSystem sengisRawLayer() throws IOException {
        LocalFiles.install(PLAIN);
        return getLocal(PLAIN).getRawFileSystem();
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
        Fault.at(Site.MKDIRS);
        return super.mkdirs(path);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        Fault.at(Site.RENAME);
        return super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        Fault.at(Site.DELETE);
        return super.delete(path, recursive);
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        Fault.at(Site.OPEN);
        return new FSDataInputStream(new Input(getLocal(PLAIN).open(path, bufferSize)));
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        Fault.at(Site.CREATE);
        OutputStream real =
                getLocal(PLAIN).create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
        return new FSDataOutputStream(new Output(real), null);
    }

    private static final class Input extends FSInputStream {
        private final FSDataInputStream real;

        Input(FSDataInputStream real) {
            this.real = real;
        }

        @Override
        public int read() throws IOException {
            Fault.at(Site.READ);
            return real.read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            Fault.at(Site.READ);
            return real.read(bytes, offset, Math.min(length, 1024));
        }

        @Override
        public void seek(long position) throws IOException {
            real.seek(position);
        }

        @Override
        public long getPos() throws IOException {
            return real.getPos();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public void close() throws IOException {
            real.close();
            Fault.at(Site.CLOSE);
        }
    }

    private static final class Output extends OutputStream {
        private final OutputStream real;

        Output(OutputStream real) {
            this.real = real;
        }

        @Override
        public void write(int value) throws IOException {
            Fault.at(Site.WRITE);
            real.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            Fault.at(Site.WRITE);
            real.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            real.close();
            Fault.at(Site.CLOSE);
        }
    }
}
