package dev.sengi.engine.fs;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSOutputSummer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Hadoop's checksummed local file system over {@link FastRawFileSystem}, with fewer layers per read and write. */
final class FastLocalFileSystem extends LocalFileSystem {
    private final FastRawFileSystem raw;
    private boolean verifyChecksum = true;

    FastLocalFileSystem() {
        super(new FastRawFileSystem());
        raw = (FastRawFileSystem) fs;
    }

    @Override
    public void setVerifyChecksum(boolean verifyChecksum) {
        super.setVerifyChecksum(verifyChecksum);
        this.verifyChecksum = verifyChecksum;
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return raw.exists(path);
    }

    @Override
    public FileStatus[] globStatus(Path pattern) throws IOException {
        return super.globStatus(Globs.from(getWorkingDirectory(), pattern));
    }

    @Override
    public FileStatus[] globStatus(Path pattern, PathFilter filter) throws IOException {
        return super.globStatus(Globs.from(getWorkingDirectory(), pattern), filter);
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        OpenFile data = raw.openData(path);
        File file = data.file();
        File sumsFile = new File(file.getParentFile(), "." + file.getName() + ".crc");
        if (!verifyChecksum || !sumsFile.exists()) {
            return new FSDataInputStream(FileInput.bounded(data, null));
        }
        Checksums sums = Checksums.open(sumsFile, path, raw.counts());
        if (sums == null) {
            // Hadoop decides what an unreadable or unusual checksum file means.
            data.close();
            return super.open(path, bufferSize);
        }
        return new FSDataInputStream(FileInput.bounded(data, sums));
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
        FSDataOutputStream stream =
                super.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
        return stream.getWrappedStream() instanceof FSOutputSummer summer
                ? ChunkOutput.before(summer, getBytesPerSum())
                : stream;
    }
}
