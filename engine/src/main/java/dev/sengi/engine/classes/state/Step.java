package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one instruction does to shared places. */
final class Step {
    final List<Access> accesses = new ArrayList<>();

    /** Exactly one of these runs. */
    final List<Invocation> calls = new ArrayList<>();

    /** Any of these may run, now or later in the task. */
    final List<Invocation> mayCalls = new ArrayList<>();

    @Nullable
    Finding finding;

    /** Uses the object, which is one of those given, as a whole or in its contents. */
    void use(Use use, Place object, Set<Place> candidates) {
        switch (use) {
            case READ_ALL -> accesses.add(new Access(use, object));
            case CONFIGURE -> write(object.setting(""), false);
            case BUFFER -> {
                accesses.add(new Access(Use.READ_ALL, object));
                accesses.add(new Access(Use.STORE, object.buffer()));
            }
            case CHANGE -> {
                accesses.add(new Access(Use.READ_ALL, object));
                accesses.add(new Access(use, object.contents()));
            }
            case OVERWRITE -> write(object.contents(), object.isExact() && candidates.size() == 1);
            default -> accesses.add(new Access(use, object.contents()));
        }
    }

    void write(Place place, boolean certain) {
        accesses.add(new Access(certain ? Use.OVERWRITE : Use.STORE, place));
    }
}
