package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The order in which Hadoop calls a class that it makes: the constructor, the set-up methods, and then the rest. */
final class LifeCycle {
    private static final Names TASK_TYPES = new Names("""
            org/apache/hadoop/mapreduce/Mapper org/apache/hadoop/mapreduce/Reducer org/apache/hadoop/mapred/Mapper
            org/apache/hadoop/mapred/Reducer""");

    /** Set-up that calls one of these, or names one of those settings, can go differently in each task. */
    private static final Names TELL_TASKS_APART = new Names("""
            getInputSplit getTaskAttemptID getProgress getStatus getOutputCommitter getUnique* getWorkOutputPath
            getTaskOutputPath getDefaultWorkFile getPathFor* getCurrent* nextKey* currentTimeMillis nanoTime now random*
            nextInt nextLong nextDouble nextFloat nextBoolean nextGaussian nextBytes shuffle currentThread""");

    private static final Names TASK_SETTINGS = new Names("""
            map.input.* mapreduce.map.input.* mapred.task.* mapreduce.task.* mapred.tip.id mapred.work.output.dir""");

    /** In the order of the calls. */
    final List<Invocation> setUp = new ArrayList<>();

    final List<Invocation> rest = new ArrayList<>();

    /** {@code Mapper.run}, if overridden: it calls the set-up itself. */
    private final List<Invocation> run = new ArrayList<>();

    /** Whether every task of a phase is sure to make this class. */
    final boolean isOfEveryTask;

    private final Library library;
    private final Set<Place> self;

    LifeCycle(Flow flow, JobClass type, boolean isOfEveryTask) {
        this.isOfEveryTask = isOfEveryTask;
        this.library = flow.library;
        this.self = Set.of(Place.instanceOf(type));
        Code constructor = type.method("<init>", "()V");
        if (constructor != null) {
            setUp.add(flow.entry(constructor, self));
        }
        List<Code> callbacks = new ArrayList<>(flow.program.callbacks(type));
        move(flow, callbacks, "setConf", "(Lorg/apache/hadoop/conf/Configuration;)V", setUp);
        move(flow, callbacks, "configure", "(Lorg/apache/hadoop/mapred/JobConf;)V", setUp);
        for (String task : List.of("Mapper", "Reducer")) {
            String descriptor = "(Lorg/apache/hadoop/mapreduce/" + task + "$Context;)V";
            move(flow, callbacks, "setup", descriptor, setUp);
            move(flow, callbacks, "run", descriptor, run);
        }
        for (Code callback : callbacks) {
            rest.add(flow.entry(callback, self));
        }
        rest.addAll(run);
    }

    static boolean isMapperOrReducer(Program program, JobClass type) {
        return TASK_TYPES.hasAny(program.supertypes(type.name));
    }

    List<Invocation> all() {
        List<Invocation> all = new ArrayList<>(setUp);
        all.addAll(rest);
        return all;
    }

    /**
     * What a task can read before it has overwritten it.
     *
     * @param loaded places that count as overwritten once the set-up is over
     */
    BitSet exposed(Overwrites overwrites, BitSet loaded) {
        BitSet exposed = new BitSet();
        BitSet done = new BitSet();
        for (Invocation invocation : setUp) {
            exposed.or(Overwrites.without(overwrites.of(invocation).exposed(), done));
            done.or(overwrites.of(invocation).overwritten());
        }
        done.or(loaded);
        for (Invocation invocation : rest) {
            BitSet reads = overwrites.of(invocation).exposed();
            exposed.or(run.contains(invocation) ? reads : Overwrites.without(reads, done));
        }
        return exposed;
    }

    /** The statics to which set-up gives an object that it had already, and that the task may go on to change. */
    Set<Place> alsoHeldByTask() {
        Set<Place> places = new HashSet<>();
        for (Invocation.Site site : Invocation.sites(setUp)) {
            AbstractInsnNode insn = site.insn();
            if (insn.getOpcode() == Opcodes.PUTSTATIC
                    && !library.isConstant(Type.getType(((FieldInsnNode) insn).desc))
                    && List.of(Opcodes.ALOAD, Opcodes.GETFIELD, Opcodes.DUP)
                            .contains(insn.getPrevious().getOpcode())) {
                places.add(site.access().place());
            }
        }
        return places;
    }

    /** Whether this code, given no record, does the same in every task of a job. */
    static boolean runsAlike(List<Invocation> code) {
        for (Invocation invocation : Invocation.closure(code)) {
            for (AbstractInsnNode insn : invocation.method.node.instructions) {
                if (insn instanceof LdcInsnNode constant
                        && constant.cst instanceof String key
                        && TASK_SETTINGS.has(key)) {
                    return false;
                }
                MethodInsnNode call = Lambdas.callOf(insn);
                if (call != null && !call.owner.equals("java/util/Scanner") && TELL_TASKS_APART.has(call.name)) {
                    return false;
                }
            }
        }
        return true;
    }

    private void move(Flow flow, List<Code> from, String name, String descriptor, List<Invocation> to) {
        for (Code method : List.copyOf(from)) {
            if (method.node.name.equals(name) && method.node.desc.equals(descriptor)) {
                from.remove(method);
                to.add(flow.entry(method, self));
            }
        }
    }
}
