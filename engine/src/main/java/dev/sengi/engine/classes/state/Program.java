package dev.sengi.engine.classes.state;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** The classes that a job's loader can see, by their internal names. Loads them, but initialises none. */
final class Program {
    static final String OBJECT = "java/lang/Object";

    /** What Hadoop calls once for a job, while no task runs. */
    private static final Names JOB_LEVEL = new Names("""
            getSplits listStatus makeSplit checkOutputSpecs setupJob commitJob abortJob cleanupJob""");

    private static final Names SERIALIZATION_HOOKS = new Names("readObject writeObject readResolve writeReplace");

    /** In instructions looked at. Samples from five large libraries reached it after 0.5 to 1.3 s. */
    private static final int MAX_WORK = 1_000_000;

    private final ClassLoader loader;
    private final Map<String, Optional<JobClass>> jobClasses = new HashMap<>();
    private final Map<String, Map<String, Class<?>>> supertypes = new HashMap<>();
    private final Map<String, List<JobClass>> lineages = new HashMap<>();
    private final Map<JobClass, List<Code>> callbacks = new HashMap<>();

    private int work;

    Program(ClassLoader loader) {
        this.loader = loader;
    }

    /** Gives up once the analysis has taken too long. Counts, where a clock would make the verdict vary. */
    void spend(int steps, Code on) {
        work += steps;
        if (work > MAX_WORK) {
            throw new CannotTell(on.toString(), "is part of more code than can be followed in good time");
        }
    }

    /** Null if the class is missing, in which case no task can run it either. */
    static @Nullable Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name.replace('/', '.'), false, loader);
        } catch (ClassNotFoundException | LinkageError e) {
            return null;
        }
    }

    /** Null for a class that is trusted or missing. */
    @Nullable
    JobClass jobClass(String name) {
        Optional<JobClass> known = jobClasses.get(name);
        if (known == null) {
            Class<?> type = name.startsWith("[") || Origin.isLibrary(name) ? null : load(name, loader);
            known = type != null && Origin.isJobClass(type) ? Optional.of(new JobClass(type)) : Optional.empty();
            jobClasses.put(name, known);
        }
        return known.orElse(null);
    }

    /** The type itself, then its superclasses, then its interfaces. */
    Set<String> supertypes(String name) {
        return hierarchy(name).keySet();
    }

    boolean isA(String name, String supertype) {
        return name.equals(supertype) || supertypes(name).contains(supertype);
    }

    /** Those of {@link #supertypes} that belong to the job. */
    List<JobClass> lineage(String name) {
        if (jobClass(name) == null) {
            return List.of();
        }
        List<JobClass> lineage = lineages.get(name);
        if (lineage == null) {
            lineage = new ArrayList<>();
            lineages.put(name, lineage);
            for (String supertype : supertypes(name)) {
                JobClass found = jobClass(supertype);
                if (found != null) {
                    lineage.add(found);
                }
            }
        }
        return lineage;
    }

    /** The method that this class declares or inherits. Null if that is a trusted one. */
    @Nullable
    Code resolve(String owner, String name, String descriptor) {
        Code declared = null;
        for (JobClass candidate : lineage(owner)) {
            Code method = candidate.method(name, descriptor);
            if (method != null && !method.is(Opcodes.ACC_ABSTRACT)) {
                return method;
            }
            declared = declared == null ? method : declared;
        }
        return declared;
    }

    /** Null if a trusted class declares the field. */
    @Nullable
    JobClass declarer(FieldInsnNode field) {
        for (JobClass candidate : lineage(field.owner)) {
            if (candidate.field(field.name) != null) {
                return candidate;
            }
        }
        return null;
    }

    /** The methods that trusted code can call, during a task, on an instance of this class. */
    List<Code> callbacks(JobClass type) {
        List<Code> found = callbacks.get(type);
        if (found == null) {
            found = new ArrayList<>();
            Set<String> overridable = overridable(type);
            for (JobClass declarer : lineage(type.name)) {
                for (Code method : declarer.methods()) {
                    String name = method.node.name;
                    boolean overrides = overridable.contains(name + Type.getArgumentCount(method.node.desc))
                            && !method.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT)
                            && resolve(type.name, name, method.node.desc) == method;
                    if ((overrides && !runsInDriver(method)) || SERIALIZATION_HOOKS.has(name)) {
                        found.add(method);
                    }
                }
            }
            callbacks.put(type, found);
        }
        return found;
    }

    private static boolean runsInDriver(Code method) {
        return JOB_LEVEL.has(method.node.name)
                || (method.node.name.equals("run") && method.node.desc.equals("([Ljava/lang/String;)I"));
    }

    /** Each as its name followed by its number of parameters. */
    private Set<String> overridable(JobClass type) {
        Set<String> methods = new LinkedHashSet<>();
        for (Class<?> supertype : hierarchy(type.name).values()) {
            if (!Origin.isJobClass(supertype)) {
                for (Method method : supertype.getDeclaredMethods()) {
                    if ((method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0) {
                        methods.add(method.getName() + method.getParameterCount());
                    }
                }
            }
        }
        return methods;
    }

    private Map<String, Class<?>> hierarchy(String name) {
        Map<String, Class<?>> found = supertypes.get(name);
        if (found == null) {
            List<Class<?>> types = new ArrayList<>();
            for (Class<?> type = load(name, loader); type != null; type = type.getSuperclass()) {
                types.add(type);
            }
            found = new LinkedHashMap<>();
            for (int i = 0; i < types.size(); i++) {
                if (found.put(Origin.unrelocated(Origin.nameOf(types.get(i))), types.get(i)) == null) {
                    types.addAll(List.of(types.get(i).getInterfaces()));
                }
            }
            supertypes.put(name, found);
        }
        return found;
    }
}
