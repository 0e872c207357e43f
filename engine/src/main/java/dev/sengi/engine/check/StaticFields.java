package dev.sengi.engine.check;

import dev.sengi.engine.bytecode.Origin;
import dev.sengi.engine.parallel.proof.Closure;
import dev.sengi.engine.parallel.proof.Code;
import dev.sengi.engine.parallel.proof.FieldUse;
import dev.sengi.engine.parallel.proof.NamedClasses;
import dev.sengi.engine.parallel.proof.Operands.Taker;
import dev.sengi.engine.parallel.proof.OwnField;
import dev.sengi.engine.parallel.proof.TaskCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the static fields that carry state where a cluster would not. This is advice, so it goes by the look of the
 * code: what it misses, the rerun on fresh classes may still show.
 */
final class StaticFields {
    private enum Act {
        READS,
        /** Gives it a content that does not depend on the one before. */
        RESETS,
        /** Adds an element. */
        FILLS,
        /** Computes its next value from the last. */
        COUNTS
    }

    private static final Pattern RESETTING = Pattern.compile("set.*|clear|reset|load|readFields");
    private static final Pattern FILLING = Pattern.compile("(add|put|append|offer|push|remove|poll|compute|merge).*");
    private static final Pattern COUNTING = Pattern.compile("(getAnd|increment|decrement|addAnd).*");

    /** What these add to a field comes from the records. Elsewhere it is mostly a table that each task loads alike. */
    private static final Set<String> OF_RECORDS = Set.of("map", "reduce", "run", "cleanup", "close");

    private final List<FieldUse> ofTasks;
    private final List<FieldUse> ofMaps;
    private final List<FieldUse> ofReducers;
    private final List<FieldUse> ofDriver;

    /** Make it while the driver waits. */
    StaticFields(JobConf conf, Closure tasks) {
        ofTasks = usesIn(tasks);
        ofMaps = usesIn(TaskCode.ofPhase(conf, true).closure);
        ofReducers = usesIn(TaskCode.ofPhase(conf, false).closure);
        Set<Code> inTasks = new HashSet<>(tasks.methods);
        ofDriver = ofTasks.isEmpty()
                ? List.of()
                : usesIn(Closure.ofAllMethods(tasks.program, runningClasses(conf))).stream()
                        .filter(use -> !inTasks.contains(use.in()))
                        .toList();
    }

    void report(Findings findings) {
        for (OwnField field : ofTasks.stream().map(FieldUse::field).distinct().toList()) {
            Optional<FieldUse> change = first(ofTasks, field, use -> act(use) != Act.READS);
            boolean isReset =
                    first(ofTasks, field, use -> act(use) == Act.RESETS).isPresent();
            first(ofDriver, field, use -> !isReset && act(use) != Act.READS)
                    .ifPresent(
                            use -> findings.add(
                                    headline(use, "is set by the driver"),
                                    "On a cluster tasks do not see it. Pass it in the Configuration or the distributed cache."));
            first(ofTasks, field, use -> !isReset && accumulates(use))
                    .or(() -> fromMapsToReducers(field))
                    .ifPresent(use -> findings.add(
                            headline(use, "carries state from one task to the next"),
                            "On a cluster each task has its own. Send the data through the shuffle."));
            first(ofDriver, field, use -> change.isPresent() && act(use) == Act.READS)
                    .ifPresent(use -> findings.add(
                            headline(use, "is changed by tasks and read by the driver"),
                            "On a cluster it never leaves the task. Use a counter or the job's output."));
        }
    }

    private Optional<FieldUse> fromMapsToReducers(OwnField field) {
        boolean reducersOnlyRead = first(ofReducers, field, use -> true).isPresent()
                && first(ofReducers, field, use -> act(use) != Act.READS).isEmpty();
        return first(ofMaps, field, use -> reducersOnlyRead && act(use) != Act.READS);
    }

    private static boolean accumulates(FieldUse use) {
        return act(use) == Act.COUNTS || (act(use) == Act.FILLS && OF_RECORDS.contains(use.in().node.name));
    }

    private static Act act(FieldUse use) {
        if (use.writes()) {
            return stores(use, use.at(), 0);
        }
        for (Taker taker : use.in().operands().takers(use.at())) {
            AbstractInsnNode instruction = taker.instruction();
            int opcode = instruction.getOpcode();
            if (taker.position() > 0) {
                continue;
            }
            if (opcode == Opcodes.PUTFIELD || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)) {
                return stores(use, instruction, opcode == Opcodes.PUTFIELD ? 1 : 2);
            }
            if (instruction instanceof MethodInsnNode call && opcode != Opcodes.INVOKESTATIC) {
                if (COUNTING.matcher(call.name).matches()) {
                    return Act.COUNTS;
                }
                if (FILLING.matcher(call.name).matches()) {
                    return Act.FILLS;
                }
                if (RESETTING.matcher(call.name).matches()) {
                    return Act.RESETS;
                }
            }
        }
        return Act.READS;
    }

    /** A store counts if its value is a sum or the like, and the method has read the field for it. */
    private static Act stores(FieldUse use, AbstractInsnNode store, int valuePosition) {
        for (AbstractInsnNode maker : use.in().operands().makers(store, valuePosition)) {
            boolean computes = maker.getOpcode() >= Opcodes.IADD && maker.getOpcode() <= Opcodes.LXOR;
            for (AbstractInsnNode operand : use.in().operands().makers(maker, 0)) {
                boolean isOldValue = store == use.at()
                        ? operand.getOpcode() == Opcodes.GETSTATIC
                                && ((FieldInsnNode) operand)
                                        .name.equals(use.field().node().name)
                        : use.in().operands().makers(operand, 0).contains(use.at());
                if (computes && isOldValue) {
                    return Act.COUNTS;
                }
            }
        }
        return Act.RESETS;
    }

    private static List<FieldUse> usesIn(Closure closure) {
        return closure.staticUses.stream()
                .filter(use -> !closure.isWhileInitialising(use))
                .toList();
    }

    private static Optional<FieldUse> first(List<FieldUse> uses, OwnField field, Predicate<FieldUse> test) {
        return uses.stream()
                .filter(use -> use.field().equals(field))
                .filter(test)
                .findFirst();
    }

    private static String headline(FieldUse use, String what) {
        return "static field " + use.field() + " " + what + " " + use.in().position(use.at());
    }

    /** The driver is among the job's classes that have a method running, on whichever thread. */
    private static List<Class<?>> runningClasses(JobConf conf) {
        List<StackTraceElement[]> stacks =
                new ArrayList<>(Thread.getAllStackTraces().values());
        stacks.add(0, Thread.currentThread().getStackTrace()); // A virtual thread is not among the others.
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (StackTraceElement frame : stacks.stream().flatMap(Stream::of).toList()) {
            Class<?> type = NamedClasses.load(frame.getClassName(), conf.getClassLoader());
            if (type != null && Origin.isJobClass(type)) {
                classes.add(type);
            }
        }
        return List.copyOf(classes);
    }
}
