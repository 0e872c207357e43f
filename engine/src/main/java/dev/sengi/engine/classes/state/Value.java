package dev.sengi.engine.classes.state;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.BasicValue;

/** A reference in a variable or on the stack, with the places whose objects it can be. None, if it is always null. */
final class Value extends BasicValue {
    static final Set<Place> PRIVATE = Set.of(Place.PRIVATE);

    static final Set<Place> OWN_PATH = Set.of(Place.OWN_PATH);

    final Set<Place> places;

    Value(Type type, Set<Place> places) {
        super(type);
        this.places = places;
    }

    static Set<Place> placesOf(BasicValue value) {
        return value instanceof Value reference ? reference.places : PRIVATE;
    }

    static Set<Place> shared(Collection<Place> places) {
        Set<Place> shared = new LinkedHashSet<>();
        for (Place place : places) {
            if (place.isShared()) {
                shared.add(place);
            }
        }
        return shared;
    }

    static Set<Place> union(Set<Place> some, Set<Place> others) {
        if (some.containsAll(others)) {
            return some;
        }
        Set<Place> union = new LinkedHashSet<>(some);
        union.addAll(others);
        return union;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Value value && super.equals(value) && places.equals(value.places);
    }

    @Override
    public int hashCode() {
        return super.hashCode() * 31 + places.hashCode();
    }
}
