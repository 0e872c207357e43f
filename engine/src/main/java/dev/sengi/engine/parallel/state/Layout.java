package dev.sengi.engine.parallel.state;

import dev.sengi.engine.internals.Memory;
import dev.sengi.engine.parallel.gate.AllowList;
import dev.sengi.engine.parallel.gate.Rewriter;
import dev.sengi.engine.parallel.gate.Rewritten;
import dev.sengi.engine.parallel.gate.Uses;
import dev.sengi.engine.parallel.gate.Values;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the objects of one class keep their state, and whether they may be copied. */
final class Layout {
    static final @Nullable Object[] NO_LINKS = {};

    private static final ClassValue<Layout> OF_CLASS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    /**
     * @param type its descriptor's first letter
     * @param mayHoldTable never for a lambda's field, as the code that reads it has no gate
     */
    record Place(String name, long offset, char type, boolean mayHoldTable, boolean isState) {}

    final Class<?> type;

    /** Whether its objects never change. */
    final boolean isValue;

    /** The classes, of this one and its ancestors, that are neither gated nor listed as plain. */
    final List<String> unlisted = new ArrayList<>();

    final List<Place> primitives = new ArrayList<>();
    final List<Place> references = new ArrayList<>();
    final boolean identityHashIsState;
    final LibraryStatics heldByLibraries;

    /** Null unless only a part of one of its arrays is state. */
    final Bookkeeping.@Nullable UsedPart usedPart;

    private Layout(Class<?> type) {
        this.type = type;
        isValue = Enum.class.isAssignableFrom(type) || Values.isValueClass(type);
        identityHashIsState = Bookkeeping.identityHashIsState(type);
        heldByLibraries = LibraryStatics.of(type);
        for (Class<?> each = type; !isValue && !type.isArray() && each != null; each = each.getSuperclass()) {
            add(each);
        }
        usedPart = Bookkeeping.usedPartOf(this);
    }

    static Layout of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** As in class files. A lambda goes by the class in which it was written. */
    static String nameOf(Class<?> type) {
        return (type.isHidden() ? type.getNestHost() : type).getName().replace('.', '/');
    }

    /** An object without fields, if it is a library's or a lambda, may be one that code looks for with {@code ==}. */
    boolean isToken() {
        return !type.isArray()
                && primitives.isEmpty()
                && references.isEmpty()
                && (type.isHidden() || (unlisted.isEmpty() && !Rewritten.isGated(type)));
    }

    String nameOfLink(int number) {
        return type.isArray() ? "[" + number + "]" : "." + references.get(number).name;
    }

    static int indexOf(List<Place> places, String name) {
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i).name.equals(name)) {
                return i;
            }
        }
        return -1;
    }

    private void add(Class<?> declaring) {
        boolean gated = Rewritten.isGated(declaring) && !Rewriter.mayBeUngatedLambda(declaring);
        boolean listed = !gated && AllowList.isPlain(nameOf(declaring));
        if (!gated && !listed) {
            unlisted.add(nameOf(declaring));
        }
        try {
            for (Field field : declaring.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    String descriptor = field.getType().descriptorString();
                    (field.getType().isPrimitive() ? primitives : references)
                            .add(new Place(
                                    field.getName(),
                                    Memory.offsetOf(field),
                                    descriptor.charAt(0),
                                    gated && !declaring.isHidden() && Uses.mayHoldTable(descriptor),
                                    !listed || Bookkeeping.isState(field)));
                }
            }
        } catch (LinkageError | UnsupportedOperationException fieldsCannotBeListed) {
            unlisted.add(fieldsCannotBeListed.toString());
        }
        if (listed) {
            LibraryStatics.scan(declaring);
        }
    }
}
