package dev.sengi.engine.classes;

import java.io.FileWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.sql.DriverManager;
import java.util.Formatter;
import java.util.TimeZone;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Mappers that reach past the job, or that cannot be followed. */
final class OutreachingMappers {
    private OutreachingMappers() {}

    static class AppendsToFile extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            try (Writer log = new FileWriter("log.txt", true)) {
                log.write(line);
            }
        }
    }

    static class CreatesFileBesideOutput extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            FileSystem.get(out.getConfiguration())
                    .create(new Path(FileOutputFormat.getOutputPath(out), "side"))
                    .close();
        }
    }

    static class MovesFileOutOfWorkFolder extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            FileSystem.get(out.getConfiguration()).rename(FileOutputFormat.getWorkOutputPath(out), new Path("kept"));
        }
    }

    static class UpdatesDatabase extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            DriverManager.getConnection(line).prepareStatement(line).executeUpdate();
        }
    }

    static class StartsProcess extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            new ProcessBuilder(line).start();
        }
    }

    static class ClosesFileSystem extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            try (FileSystem files = FileSystem.getLocal(out.getConfiguration())) {
                out.write(line, files.exists(new Path(line)));
            }
        }
    }

    static class SetsProperty extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            System.setProperty("last", line);
        }
    }

    static class SetsDefaultZone extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            TimeZone.setDefault(TimeZone.getTimeZone(line));
        }
    }

    static class LoadsClassNamedByData extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, Class.forName(line).getConstructor().newInstance());
        }
    }

    static class CallsByReflection extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, getClass().getMethod(line).invoke(this));
        }
    }

    static class CannotBeInitialisedTwice extends LineMapper {
        static final Text WORD = new Text();

        static {
            System.setProperty("sengi.test.initialised", "again");
        }

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line);
            out.write(WORD, 1);
        }
    }

    static class FormatsIntoFile extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            try (Formatter log = new Formatter("log.txt", "UTF-8")) {
                log.format("%s%n", line);
            }
        }
    }

    static class DigestsIntoStatic extends LineMapper {
        static final byte[] HASH = new byte[32];

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, HASH[0]);
            MessageDigest.getInstance("SHA-256").digest(HASH, 0, HASH.length);
        }
    }

    static class WritesAbsoluteChild extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            Path file = new Path(FileOutputFormat.getWorkOutputPath(out), "/tmp/" + line);
            FileSystem.get(out.getConfiguration()).create(file);
        }
    }

    static class WritesChildNamedByData extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            String name = new StringBuilder().append(line).append(".txt").toString();
            FileSystem.get(out.getConfiguration()).create(new Path(FileOutputFormat.getWorkOutputPath(out), name));
        }
    }

    static class ClimbsByConcatenation extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            FileSystem.get(out.getConfiguration()).create(new Path(FileOutputFormat.getWorkOutputPath(out) + "/../x"));
        }
    }

    static class ResolvesAbsoluteChild extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            Files.writeString(Files.createTempDirectory("own").resolve("/tmp/all"), line);
        }
    }

    static class MovesTemporaryFileOut extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            Files.move(Files.createTempFile("own", ""), java.nio.file.Path.of("kept"));
        }
    }

    static class UsesSortComparator extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, out.getSortComparator().compare(new byte[1], 0, 1, new byte[1], 0, 1));
        }
    }

    static class DigestsNowAndThen extends LineMapper {
        static final MessageDigest MD5 = DigestUtils.getMd5Digest();

        @Override
        void line(String line, Context out) throws Exception {
            MD5.update((byte) line.length());
            if (line.isEmpty()) {
                out.write(line, MD5.digest());
            }
        }
    }

    static class SaltsFirstDigest extends LineMapper {
        static final MessageDigest MD5 = salted();

        static MessageDigest salted() {
            MessageDigest digest = DigestUtils.getMd5Digest();
            digest.update((byte) 1);
            return digest;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, MD5.digest(new byte[line.length()]));
        }
    }
}
