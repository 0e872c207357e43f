package dev.sengi.engine.parallel.proof;

import dev.sengi.engine.parallel.gate.AllowList;
import dev.sengi.engine.parallel.gate.Permit;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Whether anything could tell when a class was initialised, or on which thread. This loads no class of the job. */
final class Initialisers {
    /** Simple names, of classes that the allow-list has already let through. */
    private static final Set<String> KNOW_NO_DEFAULTS =
            Set.of(("Object Enum Record Class Integer Long Double Boolean Math"
                            + " StringBuilder Arrays Collections List ArrayList Set HashSet Map HashMap TreeMap EnumMap EnumSet")
                    .split(" "));

    private Initialisers() {}

    /**
     * Null if nothing could, and otherwise a clause.
     *
     * @param mayRegister whether a key class may register its comparator
     */
    static @Nullable String obstacle(Program program, String type, boolean mayRegister) {
        Closure closure = Closure.ofInitialiser(program, type);
        if (closure.gap() != null) {
            return closure.gap();
        }
        for (LibraryUse use : closure.libraryUses) {
            boolean computes = use.permit() == Permit.COMPUTES && !Reflection.findsClass(use);
            if (!computes && !onlySetsUp(use) && !(mayRegister && registersOwnComparator(use))) {
                return use + " as a class is initialised";
            }
        }
        for (FieldUse use : closure.staticUses) {
            boolean isPrivate = use.field().owner().name.equals(type) || closure.isWhileInitialising(use);
            boolean fillsSwitchTable = (use.in().owner.access & Opcodes.ACC_SYNTHETIC) != 0
                    && use.field().is(Opcodes.ACC_ENUM);
            if (!isPrivate && !fillsSwitchTable && (use.writes() || !isConstant(program, use.field()))) {
                return use.describe(use.writes() ? "writes" : "reads") + " as another class is initialised";
            }
        }
        for (String first : closure.initialised) {
            for (String second : Closure.ofInitialiser(program, first).initialised) {
                if (!first.equals(second)
                        && !isEnumConstant(program, first)
                        && !isEnumConstant(program, second)
                        && Closure.ofInitialiser(program, second).initialised.contains(first)) {
                    return "the initialisers of " + first.replace('/', '.') + " and " + second.replace('/', '.')
                            + " need each other";
                }
            }
        }
        return null;
    }

    /** Whether it may depend on the JVM's time zone, locale or settings, which an earlier task may yet change. */
    static boolean mayReadDefaults(Program program, String type) {
        for (LibraryUse use : Closure.ofInitialiser(program, type).libraryUses) {
            String owner = use.owner();
            boolean knowsNone = owner.startsWith("[")
                    || owner.startsWith("org/apache/hadoop/io/")
                    || owner.startsWith("java/util/regex/")
                    || use.name().startsWith("getLog")
                    || KNOW_NO_DEFAULTS.contains(owner.substring(owner.lastIndexOf('/') + 1));
            if (!knowsNone) {
                return true;
            }
        }
        return false;
    }

    /** Hadoop initialises a key class before it looks for its comparator. */
    static boolean registersOwnComparator(LibraryUse use) {
        if (!use.isOf("WritableComparator")
                || !use.name().equals("define")
                || !use.in().isInitialiser()) {
            return false;
        }
        Type own = Type.getObjectType(use.in().owner.name);
        for (AbstractInsnNode maker : use.in().operands().makers(use.at(), 0)) {
            if (!(maker instanceof LdcInsnNode constant && own.equals(constant.cst))) {
                return false;
            }
        }
        return use.at().getOpcode() == Opcodes.INVOKESTATIC;
    }

    /** Making and configuring a mapper for JSON or the like runs none of the job's code. */
    private static boolean onlySetsUp(LibraryUse use) {
        String name = use.name();
        return use.permit() == Permit.REFLECTS
                && (name.equals("<init>")
                        || use.at().getOpcode() == Opcodes.GETSTATIC
                        || use.isOf("GsonBuilder")
                        || use.isOf("TypeToken")
                        || use.isOf("Schema$Parser")
                        || (use.isOf("ObjectMapper")
                                && (name.equals("configure") || name.equals("enable") || name.equals("disable"))));
    }

    /** By its declaration alone. The compiler's own arrays, for {@code switch} and {@code values()}, never escape. */
    private static boolean isConstant(Program program, OwnField field) {
        if (!field.is(Opcodes.ACC_FINAL)) {
            return false;
        }
        Type type = Type.getType(field.node().desc);
        if (field.is(Opcodes.ACC_SYNTHETIC) && type.getSort() == Type.ARRAY) {
            type = type.getElementType();
        }
        ClassNode own = type.getSort() == Type.OBJECT ? program.own(type.getInternalName()) : null;
        if (own == null || (own.access & Opcodes.ACC_ENUM) == 0) {
            return isImmutable(type);
        }
        for (InnerClassNode inner : own.innerClasses) {
            ClassNode body = inner.name.startsWith(own.name + "$") ? program.own(inner.name) : null;
            if (body != null && body.superName.equals(own.name) && !hasOnlyFixedFields(body)) {
                return false;
            }
        }
        return hasOnlyFixedFields(own);
    }

    private static boolean hasOnlyFixedFields(ClassNode own) {
        for (FieldNode part : own.fields) {
            boolean isFixed = (part.access & Opcodes.ACC_FINAL) != 0 && isImmutable(Type.getType(part.desc));
            if (!isFixed && (part.access & Opcodes.ACC_STATIC) == 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isImmutable(Type type) {
        return type.getSort() < Type.ARRAY
                || AllowList.isImmutable(type.getInternalName())
                || Values.isPlainComparator(type.getClassName());
    }

    /** A constant with a body has a class of its own, which only its enum's initialiser starts. */
    private static boolean isEnumConstant(Program program, String type) {
        ClassNode own = program.own(type);
        return own != null && (own.access & Opcodes.ACC_ENUM) != 0 && !own.superName.equals("java/lang/Enum");
    }
}
