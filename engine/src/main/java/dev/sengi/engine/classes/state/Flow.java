package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Follows shared objects through the job's code until nothing new turns up. A method is traced once for each way in
 * which its arguments are shared, and again whenever something that it read has grown.
 */
final class Flow {
    /** Stands for any type, in the types of a stray. */
    private static final String ANY = Program.OBJECT;

    final Program program;
    final Reach reach;
    final Library library;
    final Effects effects;

    final Set<JobClass> singletons;

    /** Whether what is emitted can come back to the job's code. */
    final boolean emitsByReference;

    /** Whether the code has a {@code ..}, with which any path in the work folder can leave it. */
    final boolean climbs;

    /** False if an initialiser can leave bytes in a MessageDigest, which only the first task would get. */
    final boolean digestsStartEmpty;

    /** The job's types on which tasks call methods of shared objects. The driver can have made those objects. */
    final Set<String> sharedReceiverTypes = new LinkedHashSet<>();

    private final Map<List<Object>, Invocation> invocations = new HashMap<>();
    private final Set<Invocation> pending = new LinkedHashSet<>();
    private final Map<FieldNode, Place> roots = new HashMap<>();

    /** What can be in each field, whichever object has it, and what each invocation can return. */
    private final Map<Object, Set<Place>> cells = new HashMap<>();

    /**
     * Shared objects that have been put where they cannot be followed, such as in a task's own list, each with the
     * types it can have. Whatever comes out of such a place with one of these types may be that object.
     */
    private final Map<Place, Set<String>> strays = new LinkedHashMap<>();

    private final Map<Object, Set<Invocation>> readers = new HashMap<>();

    /** @param singletons classes with one instance, whose fields are followed as if they were statics */
    Flow(Program program, Reach reach, boolean emitsByReference, Set<JobClass> singletons) {
        this.singletons = singletons;
        this.emitsByReference = emitsByReference;
        this.program = program;
        this.reach = reach;
        this.effects = new Effects(program);
        boolean anyClimbs = false;
        boolean saltsDigest = false;
        for (Set<Code> methods : List.of(reach.inTasks, reach.inInitialisers)) {
            for (Code method : methods) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    anyClimbs |= FileNames.climbs(insn);
                    saltsDigest |= methods == reach.inInitialisers && Digests.calls(insn, "update");
                }
            }
        }
        this.climbs = anyClimbs;
        this.digestsStartEmpty = !saltsDigest;
        this.library = new Library(program, !singletons.isEmpty());
    }

    /** The method as trusted code calls it. Its steps are there after {@link #settle}. */
    Invocation entry(Code method) {
        return entry(method, Value.PRIVATE);
    }

    Invocation entry(Code method, Set<Place> receiver) {
        List<Set<Place>> arguments = new ArrayList<>();
        if (!method.is(Opcodes.ACC_STATIC)) {
            arguments.add(receiver);
        }
        arguments.addAll(Collections.nCopies(Type.getArgumentCount(method.node.desc), Value.PRIVATE));
        return invocation(method, arguments);
    }

    Invocation invocation(Code method, List<Set<Place>> arguments) {
        List<Object> key = List.of(method, arguments);
        Invocation invocation = invocations.get(key);
        if (invocation == null) {
            program.spend(method.node.instructions.size(), method);
            invocation = new Invocation(method, arguments);
            invocations.put(key, invocation);
            pending.add(invocation);
        }
        return invocation;
    }

    void settle() {
        while (!pending.isEmpty()) {
            Invocation next = pending.iterator().next();
            pending.remove(next);
            new Tracer(this, next).trace();
        }
    }

    Place root(JobClass owner, FieldNode field) {
        Place root = roots.get(field);
        if (root == null) {
            root = Place.root(owner, field, (field.access & Opcodes.ACC_STATIC) != 0 || singletons.contains(owner));
            roots.put(field, root);
        }
        return root;
    }

    /** The cell is a field or an invocation. */
    Set<Place> read(Object cell, Invocation reader) {
        watch(cell, reader);
        return cells.getOrDefault(cell, Set.of());
    }

    void add(Object cell, Set<Place> places) {
        Set<Place> known = cells.getOrDefault(cell, Set.of());
        if (!known.containsAll(places)) {
            cells.put(cell, Value.union(known, places));
            changed(cell);
        }
    }

    void stray(Place object, Type type) {
        if (type.getInternalName().equals(ANY)) {
            strayTypes(object, typesIn(object.signature(), false));
        } else {
            strayTypes(object, Set.of(type.getInternalName()));
        }
    }

    void strayElements(Place container) {
        strayTypes(container.contents(), typesIn(container.signature(), true));
    }

    boolean hasStrayed(Place object) {
        return strays.containsKey(object);
    }

    /** The strays that a value of this type can be. */
    Set<Place> strays(Type type, Invocation reader) {
        watch(ANY, reader);
        program.spend(strays.size(), reader.method);
        Set<Place> found = new LinkedHashSet<>();
        String wanted = type.getInternalName();
        for (Map.Entry<Place, Set<String>> stray : strays.entrySet()) {
            for (String held : stray.getValue()) {
                boolean arrays = held.startsWith("[") && wanted.startsWith("[");
                if (arrays || held.equals(ANY) || program.isA(held, wanted) || program.isA(wanted, held)) {
                    found.add(stray.getKey());
                }
            }
        }
        return found;
    }

    private void strayTypes(Place object, Set<String> types) {
        Set<String> known = strays.getOrDefault(object, new HashSet<>());
        if (known.addAll(types)) {
            strays.put(object, known);
            changed(ANY);
        }
    }

    /** The changeable types that a field's signature mentions, with or without the outermost. */
    private Set<String> typesIn(String signature, boolean insideOnly) {
        Set<String> types = new HashSet<>();
        String inside = signature;
        if (insideOnly) {
            inside = signature.startsWith("[")
                    ? signature.substring(1)
                    : signature.substring(signature.indexOf('<') + 1);
            if (inside.equals(signature) && signature.startsWith("L")) {
                return library.holdsAnything(Type.getType(signature).getInternalName()) ? Set.of(ANY) : Set.of();
            }
        }
        if (inside.contains("[")) {
            types.add("[");
        }
        for (StringTokenizer parts = new StringTokenizer(inside, "<>;[+-"); parts.hasMoreTokens(); ) {
            String part = parts.nextToken();
            if (part.startsWith("T") || part.startsWith("*")) {
                types.add(ANY);
            } else if (part.startsWith("L") && !library.isConstant(Type.getObjectType(part.substring(1)))) {
                types.add(part.substring(1));
            }
        }
        return types;
    }

    private void watch(Object cell, Invocation reader) {
        Set<Invocation> watching = readers.get(cell);
        if (watching == null) {
            watching = new LinkedHashSet<>();
            readers.put(cell, watching);
        }
        watching.add(reader);
    }

    private void changed(Object cell) {
        pending.addAll(readers.getOrDefault(cell, Set.of()));
    }
}
