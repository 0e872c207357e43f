package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/** A list of names, written with spaces between them. One that ends in {@code *} stands for all that start so. */
final class Names {
    private final Set<String> whole = new HashSet<>();
    private final List<String> prefixes = new ArrayList<>();

    Names(String list) {
        for (StringTokenizer names = new StringTokenizer(list); names.hasMoreTokens(); ) {
            String name = names.nextToken();
            if (name.endsWith("*")) {
                prefixes.add(name.substring(0, name.length() - 1));
            } else {
                whole.add(name);
            }
        }
    }

    boolean has(String name) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return whole.contains(name);
    }

    boolean hasAny(Collection<String> names) {
        for (String name : names) {
            if (has(name)) {
                return true;
            }
        }
        return false;
    }
}
