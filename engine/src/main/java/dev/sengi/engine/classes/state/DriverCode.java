package dev.sengi.engine.classes.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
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
    private static final int MAX_CLASSES = 3_000;

    /** A library knows nothing of the job's fields, so references are followed only this far into foreign packages. */
    private static final int MAX_FOREIGN_HOPS = 2;

    /** Each with the number of hops from the job's own packages. */
    private final Map<JobClass, Integer> classes = new LinkedHashMap<>();

    private final Set<String> ownPackages = new TreeSet<>();
    private final Deque<JobClass> queue = new ArrayDeque<>();
    private final Program program;

    DriverCode(Program program, Set<String> onStacks, Collection<JobClass> named, Collection<JobClass> ofTasks) {
        this.program = program;
        for (JobClass type : named) {
            ownPackages.add(topPackage(type.name));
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
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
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

    /** Those methods of a class that the job's tasks do not run, and that use a class which they do. */
    List<Code> methodsUsingTasks(JobClass type, Reach reach) {
        List<Code> methods = new ArrayList<>();
        for (Code method : type.methods()) {
            if (!reach.inTasks.contains(method) && !reach.inInitialisers.contains(method) && uses(method, reach)) {
                methods.add(method);
            }
        }
        return methods;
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
            if (classes.size() > MAX_CLASSES) {
                throw new CannotTell("the driver", "has too many classes to see which of them use the tasks' statics");
            }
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
