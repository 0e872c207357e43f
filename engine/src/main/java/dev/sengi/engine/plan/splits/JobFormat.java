package dev.sengi.engine.plan.splits;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** A job's input format, of either API. It is asked what its {@code getSplits} would ask, through protected methods. */
public final class JobFormat {
    private static final Set<String> SPLIT_MAKERS = Set.of("getSplits", "computeSplitSize", "makeSplit");

    private final JobConf conf;
    private final JobContext context;
    private final boolean newApi;
    private final Object format;
    private final Class<?> base;
    private final CompressionCodecFactory codecs;

    public JobFormat(JobConf conf) {
        this.conf = conf;
        context = new JobContextImpl(conf, new JobID());
        newApi = conf.getUseNewMapper();
        format = newApi
                ? ReflectionUtils.newInstance(
                        conf.getClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class), conf)
                : conf.getInputFormat();
        base = newApi ? FileInputFormat.class : org.apache.hadoop.mapred.FileInputFormat.class;
        codecs = new CompressionCodecFactory(conf);
    }

    public String name() {
        return type().getName().substring(type().getName().lastIndexOf('.') + 1);
    }

    /** False if the splits are those of {@code FileInputFormat}. Only then can {@link #files} be asked for. */
    public boolean makesOwnSplits() {
        if (!base.isInstance(format)) {
            return true;
        }
        for (Class<?> type = type(); type != base; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (SPLIT_MAKERS.contains(method.getName())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Has the format make its splits. Only the old API takes the hint. */
    public int countSplits(int hint) throws IOException {
        try {
            return format instanceof InputFormat<?, ?> newFormat
                    ? newFormat.getSplits(context).size()
                    : ((org.apache.hadoop.mapred.InputFormat<?, ?>) format).getSplits(conf, hint).length;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while " + name() + " made its splits");
        }
    }

    /** Leaves out the subfolders of an input that is not read recursively. */
    public List<InputFile> files() throws IOException {
        Object listing = newApi
                ? call(method("listStatus", JobContext.class), context)
                : List.of((FileStatus[]) call(method("listStatus", JobConf.class), conf));
        Method isSplitable = method("isSplitable", newApi ? JobContext.class : FileSystem.class, Path.class);
        List<InputFile> files = new ArrayList<>();
        for (Object entry : (List<?>) listing) {
            FileStatus status = (FileStatus) entry;
            if (!status.isDirectory()) {
                Path path = status.getPath();
                boolean splittable = (Boolean) call(isSplitable, newApi ? context : path.getFileSystem(conf), path);
                files.add(new InputFile(status, splittable ? null : whyWhole(path)));
            }
        }
        return files;
    }

    Class<?> type() {
        return format.getClass();
    }

    /** The least size of a split that the format itself insists on. */
    long minSplitBytes() throws IOException {
        if (newApi) {
            return (Long) call(method("getFormatMinSplitSize"));
        }
        try {
            Field field = base.getDeclaredField("minSplitSize");
            field.setAccessible(true);
            return field.getLong(format);
        } catch (ReflectiveOperationException e) {
            throw unknownHadoop(e);
        }
    }

    boolean isCompressed(Path path) {
        return codecs.getCodec(path) != null;
    }

    /** Null unless the file's name selects a codec that must read it from its first byte. */
    @Nullable
    String whyCodecNeedsWhole(Path path) {
        CompressionCodec codec = codecs.getCodec(path);
        return codec == null || codec instanceof SplittableCompressionCodec
                ? null
                : "its codec, " + codec.getClass().getSimpleName() + ", cannot start in the middle";
    }

    private String whyWhole(Path path) {
        String codec = whyCodecNeedsWhole(path);
        return codec != null ? codec : name() + ".isSplitable forbids it";
    }

    private Method method(String name, Class<?>... parameters) {
        try {
            Method method = base.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw unknownHadoop(e);
        }
    }

    private Object call(Method method, Object... arguments) throws IOException {
        try {
            return method.invoke(format, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (IllegalAccessException e) {
            throw unknownHadoop(e);
        }
    }

    private static IllegalStateException unknownHadoop(ReflectiveOperationException cause) {
        return new IllegalStateException("Sengi does not know this version of Hadoop's FileInputFormat", cause);
    }
}
