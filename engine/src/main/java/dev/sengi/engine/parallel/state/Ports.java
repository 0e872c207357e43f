package dev.sengi.engine.parallel.state;

import org.jspecify.annotations.Nullable;

/** The engine's objects that a job may keep, such as its context or a counter. A copy gets its own in their place. */
public interface Ports {
    Ports NONE = new Ports() {
        @Override
        public @Nullable Object nameOf(Object object) {
            return null;
        }

        @Override
        public Object objectNamed(Object name) {
            throw new IllegalArgumentException("Nothing is called " + name);
        }
    };

    /** Null unless the object is one of them. Names are compared by {@code equals}. */
    @Nullable
    Object nameOf(Object object);

    Object objectNamed(Object name);

    /** How an image holds one. */
    final class Port {
        final Object name;

        Port(Object name) {
            this.name = name;
        }
    }
}
