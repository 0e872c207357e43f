package dev.sengi.engine.observe;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says on one screen why a job failed: where, the root cause with the job's own frames, and what to try. */
public final class FailureReport {
    private static final int MAX_CAUSES = 20;
    private static final int MAX_FRAMES = 12;
    private static final int MAX_MESSAGE_LENGTH = 4000;

    /** Frames from inside libraries that are shown above the job's own. */
    private static final int LEADING_FRAMES = 2;

    private static final List<String> NOT_THE_JOB = List.of(
            "java.", "javax.", "jdk.", "sun.", "com.sun.", "dev.sengi.engine.", "dev.sengi.cli.", "org.apache.hadoop.");

    private FailureReport() {}

    /**
     * @param where such as "in map task 3"
     * @param input the task's input and its place in it, if a task failed
     */
    public static String describe(String jobName, String where, @Nullable String input, Throwable failure) {
        return describe(jobName, where, input, failure, Hints.forFailure(failure));
    }

    /** With a hint of the caller's choosing. */
    public static String describe(
            String jobName, String where, @Nullable String input, Throwable failure, @Nullable String hint) {
        List<Throwable> chain = causes(failure);
        Throwable root = chain.get(chain.size() - 1);
        StringBuilder text = new StringBuilder("error: job \"" + jobName + "\" failed " + where);
        if (input != null) {
            text.append("\ninput: ").append(input);
        }
        for (Throwable outer : chain.subList(0, chain.size() - 1)) {
            if (outer.getMessage() != null && !outer.getMessage().equals(String.valueOf(outer.getCause()))) {
                text.append("\nwhile: ").append(summary(outer));
            }
        }
        text.append("\ncause: ").append(summary(root));
        for (StackTraceElement frame : tellingFrames(chain)) {
            text.append("\n         at ").append(frame);
        }
        return hint == null ? text.toString() : text + "\nhint:  " + hint;
    }

    /** The failure and its causes, outermost first. */
    static List<Throwable> causes(Throwable failure) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable each = failure; each != null && chain.size() < MAX_CAUSES; each = each.getCause()) {
            chain.add(each);
        }
        return chain;
    }

    /** Messages often quote the input, whose control characters must not reach the terminal. */
    private static String summary(Throwable failure) {
        String text = failure.toString();
        String start = text.length() > MAX_MESSAGE_LENGTH ? text.substring(0, MAX_MESSAGE_LENGTH) + "..." : text;
        return start.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\n\t]]", "?").replace("\n", "\n       ");
    }

    /** Where the root cause was thrown, and then the job's own frames from the innermost exception that has any. */
    private static List<StackTraceElement> tellingFrames(List<Throwable> chain) {
        List<StackTraceElement> rootFrames = List.of(chain.get(chain.size() - 1).getStackTrace());
        List<StackTraceElement> own = List.of();
        for (int i = chain.size() - 1; i >= 0 && own.isEmpty(); i--) {
            own = List.of(chain.get(i).getStackTrace()).stream()
                    .filter(FailureReport::isTheJobs)
                    .limit(MAX_FRAMES)
                    .toList();
        }
        List<StackTraceElement> frames = new ArrayList<>();
        rootFrames.stream()
                .takeWhile(frame -> !isTheJobs(frame))
                .limit(own.isEmpty() ? MAX_FRAMES / 2 : LEADING_FRAMES)
                .forEach(frames::add);
        frames.addAll(own);
        return frames;
    }

    private static boolean isTheJobs(StackTraceElement frame) {
        String name = frame.getClassName();
        return name.startsWith("org.apache.hadoop.examples.")
                || NOT_THE_JOB.stream().noneMatch(name::startsWith);
    }
}
