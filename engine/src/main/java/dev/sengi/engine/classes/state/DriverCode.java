package dev.sengi.engine.classes.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The code around a job: the driver, and its other jobs. No setting names the driver, but it is on some thread's
 * stack, waiting for the job, and the rest is what it and the tasks' classes refer to.
 */
final class DriverCode {
    /** A library knows nothing of the job's fields, so references are followed only this far into foreign packages. */
    private static final int MAX_FOREIGN_HOPS = 2;

    /** Each with the number of hops from the job's own packages. */
    private final Map<JobClass, Integer> classes = new LinkedHashMap<>();

    private final Set<String> ownPackages = new TreeSet<>();
    private final Deque<JobClass> queue = new ArrayDeque<>();
    private final Program program;
    private final Set<String> onStacks;

    DriverCode(Program program, Set<String> onStacks, List<Class<?>> named, Collection<JobClass> ofTasks) {
        this.program = program;
        this.onStacks = onStacks;
        for (Class<?> type : named) {
            if (Origin.isJobClass(type)) {
                ownPackages.add(topPackage(Origin.nameOf(type)));
                add(Origin.nameOf(type), 0);
            }
        }
        for (String name : onStacks) {
            ownPackages.add(topPackage(name));
            add(name, 0);
        }
        for (JobClass type : ofTasks) {
            add(type.name, 1);
        }
        while (!queue.isEmpty()) {
            addReferencesOf(queue.remove());
        }
    }

    /** The job's classes that have a method running now, on any thread. */
    static Set<String> running(ClassLoader loader) {
        Set<String> names = new TreeSet<>();
        List<StackTraceElement[]> stacks =
                new ArrayList<>(Thread.getAllStackTraces().values());
        stacks.add(Thread.currentThread().getStackTrace()); // A virtual thread is not among those.
        for (StackTraceElement[] stack : stacks) {
            for (StackTraceElement frame : stack) {
                String name = frame.getClassName().replace('.', '/');
                Class<?> type = Origin.isLibrary(name) || name.contains("$$Lambda") ? null : Program.load(name, loader);
                if (type != null && Origin.isJobClass(type)) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    Set<JobClass> classes() {
        return classes.keySet();
    }

    /** The names of the fields that this code looks up by reflection, in whatever class. */
    Set<String> reflectedFields() {
        Set<String> names = new HashSet<>();
        for (JobClass type : classes()) {
            for (Code method : type.methods()) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    if (insn instanceof LdcInsnNode constant
                            && constant.cst instanceof String name
                            && Code.after(insn) instanceof MethodInsnNode call
                            && call.name.endsWith("Field")) {
                        names.add(name);
                    }
                }
            }
        }
        return names;
    }

    /** The methods that use the tasks' classes and that the driver can run, apart from those of other jobs' tasks. */
    List<Code> usersOfTasks(Reach reach) {
        List<Code> starts = new ArrayList<>();
        for (JobClass type : classes()) {
            List<Code> ofTask = LifeCycle.isMapperOrReducer(program, type) ? program.callbacks(type) : List.of();
            for (Code method : type.methods()) {
                // Calls to the others name their target, so they are found from their callers.
                boolean calledUnseen = !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)
                        || method == type.initialiser()
                        || method.node.name.equals("main");
                if ((calledUnseen || onStacks.contains(type.name)) && !ofTask.contains(method)) {
                    starts.add(method);
                }
            }
        }
        return usersFrom(starts, reach);
    }

    /** The mappers and reducers outside this job that use its tasks' classes. */
    List<JobClass> otherTasks(Reach reach) {
        List<JobClass> found = new ArrayList<>();
        for (JobClass type : classes()) {
            if (LifeCycle.isMapperOrReducer(program, type)
                    && !usersFrom(program.callbacks(type), reach).isEmpty()) {
                found.add(type);
            }
        }
        return found;
    }

    private List<Code> usersFrom(List<Code> starts, Reach reach) {
        List<Code> users = new ArrayList<>();
        Set<Code> seen = new HashSet<>(reach.inTasks);
        seen.addAll(reach.inInitialisers);
        Deque<Code> methods = new ArrayDeque<>(starts);
        while (!methods.isEmpty()) {
            Code method = methods.remove();
            if (!seen.add(method) || !classes.containsKey(method.owner)) {
                continue;
            }
            if (uses(method, reach)) {
                users.add(method);
            }
            for (AbstractInsnNode insn : method.node.instructions) {
                MethodInsnNode call = Lambdas.callOf(insn);
                Code callee = call == null ? null : program.resolve(call.owner, call.name, call.desc);
                if (callee != null) {
                    methods.add(callee);
                }
            }
        }
        return users;
    }

    private boolean uses(Code method, Reach reach) {
        for (AbstractInsnNode insn : method.node.instructions) {
            String name = insn instanceof LdcInsnNode ? null : classNamedBy(insn);
            if (name != null && !Collections.disjoint(reach.classes, program.lineage(name))) {
                return true;
            }
        }
        return false;
    }

    private void addReferencesOf(JobClass type) {
        int hops = classes.getOrDefault(type, 0) + 1;
        for (JobClass supertype : program.lineage(type.name)) {
            add(supertype.name, hops);
        }
        if (type.name.indexOf('$') > 0) {
            add(type.name.substring(0, type.name.indexOf('$')), hops);
        }
        for (Code method : type.methods()) {
            program.spend(method.node.instructions.size(), method);
            for (AbstractInsnNode insn : method.node.instructions) {
                String name = classNamedBy(insn);
                if (name != null) {
                    add(name, hops);
                }
            }
        }
    }

    private void add(String name, int hops) {
        boolean own = ownPackages.contains(topPackage(name));
        JobClass type = own || hops <= MAX_FOREIGN_HOPS ? program.jobClass(name) : null;
        if (type != null && classes.putIfAbsent(type, own ? 0 : hops) == null) {
            queue.add(type);
        }
    }

    private static @Nullable String classNamedBy(AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call != null) {
            return call.owner;
        }
        if (insn instanceof LdcInsnNode constant
                && constant.cst instanceof Type type
                && type.getSort() == Type.OBJECT) {
            return type.getInternalName();
        }
        if (insn instanceof TypeInsnNode type) {
            return type.desc;
        }
        return insn instanceof FieldInsnNode field ? field.owner : null;
    }

    /** Up to two levels, such as {@code org/example}. */
    private static String topPackage(String name) {
        int first = name.indexOf('/');
        return name.substring(0, Math.max(0, Math.max(first, name.indexOf('/', first + 1))));
    }
}
