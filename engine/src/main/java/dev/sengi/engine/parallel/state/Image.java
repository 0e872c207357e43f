package dev.sengi.engine.parallel.state;

import dev.sengi.engine.internals.IdentityHashes;
import dev.sengi.engine.internals.Memory;
import dev.sengi.engine.parallel.gate.Values;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Some roots and all that they reached at one moment, field by field and with aliasing kept. A {@link Capture} makes it. */
public final class Image {
    /** Guards the marks that captures leave in objects, and those that comparisons leave in nodes. */
    static final ReentrantLock LOCK = new ReentrantLock();

    /** So many elements of an array cost about as much as an object. */
    static final int ELEMENTS_PER_OBJECT = 64;

    final List<Node> nodes = new ArrayList<>();

    /** The links by their keys. */
    final Map<Object, @Nullable Object> roots = new LinkedHashMap<>();

    int weight;

    public Set<Object> keys() {
        return roots.keySet();
    }

    /** About how many objects it holds. */
    public int weight() {
        return weight;
    }

    /** The live object of a root. */
    public @Nullable Object valueOf(Object key, @Nullable Ports ports) {
        Object link = roots.get(key);
        return link instanceof Node node ? node.object : resolve(link, ports);
    }

    /** What the root should be among the real objects, after {@link #writeOntoCounterparts}. */
    public @Nullable Object counterpartOf(Object key, Ports ports) {
        return resolve(roots.get(key), ports);
    }

    public boolean hasSameRoot(Object key, Image other) {
        return roots.get(key) == other.roots.get(key);
    }

    public Set<Class<?>> classes() {
        Set<Class<?>> classes = new HashSet<>();
        for (Node node : nodes) {
            classes.add(node.layout.type);
            for (Object link : node.links) {
                if (link != null && !(link instanceof Node || link instanceof String)) {
                    classes.add(link.getClass());
                }
            }
        }
        for (Object link : roots.values()) {
            if (link != null && !(link instanceof Node)) {
                classes.add(link.getClass());
            }
        }
        return classes;
    }

    /**
     * Makes new objects, and returns their image. The counterpart of each is the object that it was copied from.
     * Their ports are null until {@link #bindPorts}.
     */
    public Image copy() {
        Image copy = new Image();
        for (Node node : nodes) {
            Class<?> type = node.layout.type;
            Object made = type.isArray()
                    ? Array.newInstance(type.getComponentType(), Array.getLength(node.object))
                    : Memory.allocate(type);
            Node twin = new Node(node.layout, made, node.identityHash, node.index, node.parent, node.linkInParent);
            twin.primitives = node.primitives;
            copy.nodes.add(twin);
        }
        for (Node node : nodes) {
            Node twin = copy.nodes.get(node.index);
            twin.links = node.links.length == 0 ? node.links : node.links.clone();
            for (int i = 0; i < twin.links.length; i++) {
                twin.links[i] = copy.twinOf(twin.links[i]);
            }
            write(twin, null);
        }
        for (Node node : nodes) {
            copy.nodes.get(node.index).counterpart = node.object;
        }
        for (Map.Entry<Object, @Nullable Object> root : roots.entrySet()) {
            copy.roots.put(root.getKey(), copy.twinOf(root.getValue()));
        }
        copy.weight = weight;
        return copy;
    }

    /** For a copy. */
    public void bindPorts(Ports ports) {
        for (Node node : nodes) {
            for (int i = 0; i < node.links.length; i++) {
                if (node.links[i] instanceof Ports.Port port && node.object instanceof Object[] elements) {
                    elements[i] = ports.objectNamed(port.name);
                } else if (node.links[i] instanceof Ports.Port port) {
                    Memory.setReference(
                            node.object, node.layout.references.get(i).offset(), ports.objectNamed(port.name));
                }
            }
        }
    }

    public boolean isPort(Object key) {
        return roots.get(key) instanceof Ports.Port;
    }

    /** Adds the roots of an image whose objects were made after this one. The result must not be copied. */
    public void addRootsOf(Image later) {
        LOCK.lock();
        try {
            roots.putAll(later.roots);
            nodes.addAll(later.nodes);
        } finally {
            LOCK.unlock();
        }
    }

    /**
     * Gives each counterpart the state of its node. An object without one is its own, and so joins the real ones. Only
     * the fields that differ are written.
     */
    public void writeOntoCounterparts(Ports ports) {
        for (Node node : nodes) {
            write(node, ports);
        }
    }

    private @Nullable Object twinOf(@Nullable Object link) {
        return link instanceof Node node ? nodes.get(node.index) : link;
    }

    private static void write(Node node, @Nullable Ports ports) {
        Object target = node.counterpart;
        if (node.identityHash != 0) {
            IdentityHashes.replace(target, 0, node.identityHash);
        }
        if (target instanceof Object[] elements) {
            for (int i = 0; i < elements.length; i++) {
                Object value = resolve(node.links[i], ports);
                if (mustReplace(elements[i], value, node, i)) {
                    elements[i] = value;
                }
            }
        } else if (node.layout.type.isArray()) {
            System.arraycopy(Objects.requireNonNull(node.primitives), 0, target, 0, Array.getLength(target));
        } else {
            writeFields(node, target, ports);
        }
    }

    private static void writeFields(Node node, Object target, @Nullable Ports ports) {
        long[] bits = (long[]) Objects.requireNonNull(node.primitives);
        for (int i = 0; i < bits.length; i++) {
            Layout.Place field = node.layout.primitives.get(i);
            if (Memory.bits(target, field.offset(), field.type()) != bits[i]) {
                Memory.setBits(target, field.offset(), field.type(), bits[i]);
            }
        }
        for (int i = 0; i < node.links.length; i++) {
            long offset = node.layout.references.get(i).offset();
            Object value = resolve(node.links[i], ports);
            if (mustReplace(Memory.reference(target, offset), value, node, i)) {
                Memory.setReference(target, offset, value);
            }
        }
    }

    /** A value that the work never assigned stays the real one, as {@code ==} can tell it from its equal. */
    private static boolean mustReplace(@Nullable Object current, @Nullable Object value, Node node, int link) {
        Node before = node.partner;
        return current != value && !(before != null && before.links[link] == value && areEqualValues(current, value));
    }

    public static boolean areEqualValues(@Nullable Object a, @Nullable Object b) {
        return a != null && b != null && a.getClass() == b.getClass() && Values.isValue(a) && Values.areEqual(a, b);
    }

    private static @Nullable Object resolve(@Nullable Object link, @Nullable Ports ports) {
        if (link instanceof Primitive primitive) {
            return primitive.bits;
        }
        if (link instanceof Ports.Port port) {
            return ports == null ? null : ports.objectNamed(port.name);
        }
        return link instanceof Node node ? node.counterpart : link;
    }
}
