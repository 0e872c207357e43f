package dev.sengi.engine.fs;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Map;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;

/** The three members of Hadoop that this package needs and that are not public. */
final class HadoopInternals {
    private HadoopInternals() {}

    @SuppressWarnings("unchecked")
    static void setDefaultClass(String scheme, Class<? extends FileSystem> type) {
        try {
            Object classes = field(FileSystem.class, "SERVICE_FILE_SYSTEMS").get(null);
            synchronized (FileSystem.class) {
                ((Map<String, Class<? extends FileSystem>>) classes).put(scheme, type);
            }
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    static void setRawLayer(FilterFileSystem outer, FileSystem raw) {
        try {
            field(FilterFileSystem.class, "fs").set(outer, raw);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    /** What Hadoop throws when a disk fails or fills. It is an {@link Error}, so jobs do not swallow it. */
    static FSError diskError(String whatFailed, IOException cause) {
        try {
            Constructor<FSError> constructor = FSError.class.getDeclaredConstructor(Throwable.class);
            constructor.setAccessible(true);
            return constructor.newInstance(new IOException(whatFailed + ": " + cause.getMessage(), cause));
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static IllegalStateException unsupported(ReflectiveOperationException cause) {
        return new IllegalStateException("Sengi does not support this version of Hadoop: use 3.5.0", cause);
    }
}
