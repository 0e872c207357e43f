package dev.sengi.engine.parallel.state;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One object of an {@link Image}, as it was then. A <em>link</em> is what a field or root held: a node, a {@link
 * Ports.Port}, a shared object, or null.
 */
final class Node {
    private static final int MAX_NAMED_STEPS = 5;

    final Layout layout;

    /** The live object, which may have changed since. */
    final Object object;

    /** 0 if nobody has asked for it. */
    final int identityHash;

    /** Its place among the nodes of its capture. */
    final int index;

    /** The node that first led here, or the name of a root; and the number of that link. */
    final Object parent;

    final int linkInParent;

    /** A {@code long[]} of an object's primitive fields, or a copy of a primitive array. */
    @Nullable
    Object primitives;

    @Nullable
    Object[] links = Layout.NO_LINKS;

    /** The real object that this one stands for. */
    Object counterpart;

    /** What the comparison with this mark has paired it with. */
    @Nullable
    Node partner;

    @Nullable
    Object mark;

    Node(Layout layout, Object object, int identityHash, int index, Object parent, int linkInParent) {
        this.layout = layout;
        this.object = object;
        this.identityHash = identityHash;
        this.index = index;
        this.parent = parent;
        this.linkInParent = linkInParent;
        counterpart = object;
    }

    /** Such as {@code Ids.format.calendar}. */
    String path() {
        return pathOf(parent, linkInParent);
    }

    static String pathOf(Object parent, int link) {
        Deque<String> steps = new ArrayDeque<>();
        Object at = parent;
        for (int number = link; at instanceof Node node; at = node.parent) {
            steps.addFirst(node.layout.nameOfLink(number));
            number = node.linkInParent;
        }
        while (steps.size() > MAX_NAMED_STEPS) {
            steps.removeLast();
        }
        return at + String.join("", steps);
    }
}
