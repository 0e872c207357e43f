package dev.sengi.engine.classes.state;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Somewhere that outlives a task: a static field, or a path from one. A place also stands for the object kept in it.
 *
 * <p>Below a place lie the fields of that object and, if it is an array or a trusted class's, its {@link #contents}.
 * Contents are not told apart any further: an element, and all within the element, are that same place.
 */
final class Place {
    /** Stands for any object that belongs to one task. */
    static final Place PRIVATE = new Place(null, null, null);

    /** Stands for a path in the task's work folder. */
    static final Place OWN_PATH = new Place(null, null, null);

    /** Paths through linked structures would never end. */
    private static final int MAX_DEPTH = 3;

    private static final String CONTENTS = "*";
    private static final String ROWS = "[";
    private static final String SETTING = "#";
    private static final String BUFFER = "~";

    private final @Nullable Place parent;
    private final @Nullable JobClass owner;
    private final @Nullable FieldNode field;
    private final Map<String, Place> children = new HashMap<>();
    private boolean single;

    private Place(@Nullable Place parent, @Nullable JobClass owner, @Nullable FieldNode field) {
        this.parent = parent;
        this.owner = owner;
        this.field = field;
    }

    /** @param single false for an instance field of all the constants of an enum */
    static Place root(JobClass owner, FieldNode field, boolean single) {
        Place root = new Place(null, owner, field);
        root.single = single;
        return root;
    }

    /** Stands for the task's own instance of exactly this class, such as its mapper. */
    static Place instanceOf(JobClass type) {
        return new Place(null, type, null);
    }

    boolean isShared() {
        return parent != null || field != null;
    }

    /** The class given to {@link #instanceOf}. */
    @Nullable
    JobClass exactClass() {
        return isShared() ? null : owner;
    }

    Place field(FieldNode member) {
        return isExact() && depth() < MAX_DEPTH ? child(member.name, member) : contents();
    }

    Place contents() {
        return field == null && !is(ROWS) ? this : child(CONTENTS, null);
    }

    /** The arrays in an array of arrays, so that finding a row does not count as reading its cells. */
    Place rows() {
        return (field != null || is(ROWS)) && depth() < MAX_DEPTH ? child(ROWS, null) : contents();
    }

    /** What a setter changes, apart from the contents. */
    Place setting(String setter) {
        return field == null ? this : child(SETTING.concat(setter), null);
    }

    Place buffer() {
        return child(BUFFER, null);
    }

    boolean isBuffer() {
        return is(BUFFER);
    }

    /** Whether this is one object, so that overwriting it leaves nothing of what was there. */
    boolean isExact() {
        return field != null && root().single;
    }

    boolean isWithin(Place other) {
        return this == other || (parent != null && parent.isWithin(other));
    }

    boolean isUnseededRandom() {
        MethodInsnNode made = parent == null ? owner().constructorOf(rootField().name) : null;
        return made != null
                && made.owner.equals("java/util/Random")
                && made.desc.equals("()V")
                && !owner().initialiserCalls("setSeed");
    }

    Place parent() {
        return Objects.requireNonNull(parent);
    }

    /** Only for a place that {@link #isExact}. */
    String fieldName() {
        return Objects.requireNonNull(field).name;
    }

    /** Null for contents, a setting and a buffer. */
    @Nullable
    FieldNode ownField() {
        return field;
    }

    Place root() {
        return parent == null ? this : parent.root();
    }

    JobClass owner() {
        return Objects.requireNonNull(owner);
    }

    FieldNode rootField() {
        return Objects.requireNonNull(root().field);
    }

    /** The declared type of the nearest field, with its type arguments if it has any. */
    String signature() {
        if (field == null) {
            return Objects.requireNonNull(parent).signature();
        }
        return field.signature == null ? field.desc : field.signature;
    }

    /** The name of the static that this place lies in. */
    String name() {
        return owner().type.getName() + "." + rootField().name;
    }

    private boolean is(String name) {
        return parent != null && parent.children.get(name) == this;
    }

    private int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    private Place child(String name, @Nullable FieldNode member) {
        Place child = children.get(name);
        if (child == null) {
            child = new Place(this, owner, member);
            children.put(name, child);
        }
        return child;
    }
}
