package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a job's code does with its splits. */
public final class SplitUse {
    private static final String GET_SPLIT = "getInputSplit";

    /** In the keys for a split's file, start and length, by their old names and their new ones. */
    private static final String SPLIT_KEYS = "map.input";

    private static final Names OPEN_READER = new Names("createRecordReader getRecordReader");
    private static final Names READERS =
            new Names("org/apache/hadoop/mapreduce/RecordReader org/apache/hadoop/mapred/RecordReader");

    /** Hadoop's own mappers that hand the file's name to the job. */
    private static final Names AGGREGATORS = new Names("""
            org/apache/hadoop/mapred/lib/aggregate/* org/apache/hadoop/mapreduce/lib/aggregate/*""");

    private SplitUse() {}

    /** Where tasks may look at their split or its file's name, as a clause. Null if they never do. */
    public static @Nullable String whereTasksLook(Configuration conf) {
        for (Map.Entry<String, String> setting : conf) {
            if (namesSplitKey(setting.getValue())) {
                return setting.getKey() + " refers to a map's file";
            }
        }
        List<Class<?>> named = NamedClasses.in(conf);
        for (Class<?> type : named) {
            if (AGGREGATORS.has(Origin.nameOf(type))) {
                return type.getSimpleName() + " is told the name of its file";
            }
        }
        try {
            for (Code method : reachedFrom(named, new Program(conf.getClassLoader()))) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    if (looksAtSplit(insn)) {
                        return method + " looks at its split or file name (" + method.position(insn) + ")";
                    }
                }
            }
            return null;
        } catch (CannotTell e) {
            return "tasks might look at their split: " + e.finding();
        } catch (LinkageError e) {
            return "tasks might look at their split: their code cannot be followed (" + e + ")";
        }
    }

    /**
     * Whether a format has a reader of its own that neither asks where its split starts nor hands it to a library's
     * reader. Such a reader reads the whole file from any piece of it.
     */
    public static boolean readerIgnoresStart(Class<?> format, ClassLoader loader) {
        Program program = new Program(loader);
        boolean ownReader = false;
        try {
            for (Code method : reachedFrom(List.of(format), program)) {
                ownReader |= OPEN_READER.has(method.node.name);
                for (AbstractInsnNode insn : method.node.instructions) {
                    MethodInsnNode call = Lambdas.callOf(insn);
                    if (call != null && (call.name.equals("getStart") || opensLibraryReader(call, program))) {
                        return false;
                    }
                }
            }
            return ownReader;
        } catch (CannotTell | LinkageError e) {
            return false; // The format's own word is all there is.
        }
    }

    private static boolean opensLibraryReader(MethodInsnNode call, Program program) {
        boolean opens = OPEN_READER.has(call.name)
                || (call.name.equals("<init>")
                        && !READERS.has(call.owner)
                        && READERS.hasAny(program.supertypes(call.owner)));
        return opens && program.resolve(call.owner, call.name, call.desc) == null;
    }

    private static List<Code> reachedFrom(List<Class<?>> classes, Program program) {
        List<JobClass> own = new ArrayList<>();
        for (Class<?> type : classes) {
            JobClass jobClass = program.jobClass(Origin.nameOf(type));
            if (jobClass != null) {
                own.add(jobClass);
            }
        }
        Reach reach = new Reach(program);
        reach.add(own);
        List<Code> methods = new ArrayList<>(reach.inTasks);
        methods.addAll(reach.inInitialisers);
        return methods;
    }

    private static boolean looksAtSplit(AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call != null) {
            return call.name.equals(GET_SPLIT);
        }
        List<Object> constants = insn instanceof LdcInsnNode constant
                ? List.of(constant.cst)
                : insn instanceof InvokeDynamicInsnNode concatenation ? List.of(concatenation.bsmArgs) : List.of();
        return constants.stream()
                .anyMatch(
                        constant -> constant instanceof String text && (text.equals(GET_SPLIT) || namesSplitKey(text)));
    }

    private static boolean namesSplitKey(String text) {
        return text.contains(SPLIT_KEYS) && !text.contains("stream." + SPLIT_KEYS);
    }
}
