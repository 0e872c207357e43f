package dev.sengi.engine.plan.splits;

import dev.sengi.engine.parallel.gate.Permit;
import dev.sengi.engine.parallel.proof.Closure;
import dev.sengi.engine.parallel.proof.Code;
import dev.sengi.engine.parallel.proof.LibraryUse;
import dev.sengi.engine.parallel.proof.Program;
import dev.sengi.engine.parallel.proof.TaskCode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** What a job's code does with its splits. Code that cannot be seen may do anything. */
final class SplitUse {
    /** In the keys for a split's file, start and length, by their old names and their new ones. */
    private static final String SPLIT_KEYS = "map.input";

    private static final Set<String> OPEN_READER = Set.of("createRecordReader", "getRecordReader");
    private static final Set<String> LIST_SETTINGS = Set.of("iterator", "getValByRegex", "getPropsWithPrefix");
    private static final Pattern KNOWS_SPLIT =
            Pattern.compile("org/apache/hadoop/[^;]*(Context|Reporter|Configuration|JobConf);");

    private SplitUse() {}

    /** Where maps may look at their split or its file's name, as a clause. Null if they never do. */
    static @Nullable String whereTasksLook(JobConf conf) {
        for (Map.Entry<String, String> setting : conf) {
            if (namesSplitKey(setting.getValue())) {
                return setting.getKey() + " refers to a map's file";
            }
        }
        TaskCode maps = TaskCode.ofPhase(conf, true);
        for (LibraryUse use : maps.closure.libraryUses) {
            if (use.name().equals("getInputSplit")) {
                return looks(use.in(), use.at());
            }
        }
        for (Code method : maps.closure.methods) {
            for (AbstractInsnNode instruction : method.node.instructions) {
                if (hasSplitKey(instruction)) {
                    return looks(method, instruction);
                }
            }
        }
        String unseen = unseen(maps);
        return unseen == null ? null : "tasks might look at their split: " + unseen;
    }

    /**
     * Whether a format has a reader of its own that neither asks where its split starts nor hands it to a library's
     * reader. Such a reader reads the whole file from any piece of it.
     */
    static boolean readerIgnoresStart(Class<?> format, ClassLoader loader) {
        Closure closure = Closure.ofObjects(Program.of(loader), List.of(format));
        return closure.methods.stream().anyMatch(method -> OPEN_READER.contains(method.node.name))
                && closure.libraryUses.stream().noneMatch(use -> use.name().equals("getStart") || opensReader(use));
    }

    private static boolean opensReader(LibraryUse use) {
        boolean isReader = use.owner().contains("RecordReader") && !use.isOf("RecordReader");
        return OPEN_READER.contains(use.name()) || (isReader && use.name().equals("<init>"));
    }

    private static @Nullable String unseen(TaskCode maps) {
        for (Class<?> type : maps.named) {
            if (maps.isUnknown(type)) {
                return "nothing is known of " + type.getName();
            }
        }
        for (LibraryUse use : maps.closure.libraryUses) {
            boolean mayLook = use.permit() == Permit.NONE || LIST_SETTINGS.contains(use.name());
            if (mayLook
                    && KNOWS_SPLIT.matcher(use.owner() + ";" + use.descriptor()).find()) {
                return use.toString();
            }
        }
        return maps.hiddenCode();
    }

    private static String looks(Code method, AbstractInsnNode at) {
        return method + " looks at its split or file name " + method.position(at);
    }

    private static boolean hasSplitKey(AbstractInsnNode instruction) {
        List<Object> constants = instruction instanceof LdcInsnNode constant
                ? List.of(constant.cst)
                : instruction instanceof InvokeDynamicInsnNode joining ? List.of(joining.bsmArgs) : List.of();
        return constants.stream().anyMatch(constant -> constant instanceof String text && namesSplitKey(text));
    }

    private static boolean namesSplitKey(String text) {
        return text.contains(SPLIT_KEYS) && !text.contains("stream." + SPLIT_KEYS);
    }
}
