package dev.sengi.engine.yarn;

import dev.sengi.engine.observe.Hints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exception thrown in a container, rebuilt from the text that YARN keeps. Text without a stack trace stays whole. */
final class RemoteFailure extends Throwable {
    private static final long serialVersionUID = 1;

    private static final Pattern CAUSE = Pattern.compile("^Caused by: ", Pattern.MULTILINE);
    private static final Pattern FRAME =
            Pattern.compile("\tat (?:\\S*/)?(\\S+)\\.([^.\\s]+)\\(([^:)]*)(?::(\\d{1,9}))?\\)");
    private static final Pattern CLASS_NAME = Pattern.compile("^(?:\\w+\\.)+[A-Z][\\w$]*: ");

    /** The class name and the message, as they were printed. */
    private final String heading;

    private RemoteFailure(String text, @Nullable RemoteFailure cause) {
        super(null, cause);
        List<StackTraceElement> frames = new ArrayList<>();
        StringBuilder words = new StringBuilder();
        for (String line : text.lines().toList()) {
            Matcher frame = FRAME.matcher(line);
            if (frame.matches()) {
                int number = frame.group(4) == null ? -1 : Integer.parseInt(frame.group(4));
                frames.add(new StackTraceElement(frame.group(1), frame.group(2), frame.group(3), number));
            } else if (frames.isEmpty()) {
                words.append(line).append('\n');
            } else {
                break;
            }
        }
        heading = words.toString().strip();
        setStackTrace(frames.toArray(new StackTraceElement[0]));
    }

    static RemoteFailure parse(String diagnostics) {
        String[] outermostFirst = CAUSE.split(diagnostics.strip().replaceFirst("^Error: ", ""), -1);
        RemoteFailure failure = new RemoteFailure(outermostFirst[outermostFirst.length - 1], null);
        for (int i = outermostFirst.length - 2; i >= 0; i--) {
            failure = new RemoteFailure(outermostFirst[i], failure);
        }
        return failure;
    }

    /** The first line of the root cause, fit for a terminal. */
    String rootLine() {
        return getCause() instanceof RemoteFailure cause
                ? cause.rootLine()
                : heading.lines().findFirst().orElse("no reason given").replaceAll("\\p{Cc}", "?");
    }

    /** The fixes that differ on a cluster, and then the usual ones. */
    @Nullable
    String hint() {
        for (Throwable each = this; each != null; each = each.getCause()) {
            String text = each.toString();
            if (mentions(text, "OutOfMemoryError", "Java heap space", "GC overhead limit", "memory limit")) {
                return "give the tasks more memory with -D mapreduce.map.memory.mb=4096, or mapreduce.reduce.memory.mb";
            }
            if (mentions(text, "UnsupportedClassVersionError", "more recent version of the Java Runtime")) {
                return "the nodes' Java is too old for this class; compile for theirs, or name a newer one with"
                        + " JAVA_HOME=... in mapreduce.map.env, mapreduce.reduce.env and yarn.app.mapreduce.am.env";
            }
            if (mentions(text, "ClassNotFoundException", "NoClassDefFoundError")) {
                return "the nodes have only the job's jar and Hadoop; add other jars with -libjars, or put them in"
                        + " lib/ inside the job's jar";
            }
            if (text.contains("Timed out after")) {
                return "the task reported no progress; call context.progress() in long loops, or raise"
                        + " mapreduce.task.timeout";
            }
            if (text.contains("FileNotFoundException: File file:")) {
                return "the nodes cannot see this machine's files; copy them to HDFS with sengi fs -put";
            }
        }
        return Hints.forFailure(this);
    }

    private static boolean mentions(String text, String... phrases) {
        return Arrays.stream(phrases).anyMatch(text::contains);
    }

    @Override
    public String getMessage() {
        return CLASS_NAME.matcher(heading).replaceFirst("");
    }

    @Override
    public String toString() {
        return heading;
    }
}
