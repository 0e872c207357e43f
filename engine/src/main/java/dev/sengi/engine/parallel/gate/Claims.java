package dev.sengi.engine.parallel.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The slots that one phase uses. Its work ahead has copies of them, so it must end if any thread but that of the
 * phase's oldest work uses one: a helper thread of the job's, the driver, or another job.
 */
public final class Claims {
    private final List<Slot> slots = new ArrayList<>();
    private final Consumer<String> onConflict;
    private boolean released;

    /** @param onConflict is called on the other thread before that goes on, and must call {@link #release} */
    public Claims(Consumer<String> onConflict) {
        this.onConflict = onConflict;
    }

    /** Returns false if another phase has the slot. */
    public boolean tryClaim(Slot slot) {
        synchronized (Claims.class) {
            if (slot.claims == null && !released) {
                slot.claims = this;
                slots.add(slot);
            }
            return slot.claims == this;
        }
    }

    public List<Slot> slots() {
        synchronized (Claims.class) {
            return List.copyOf(slots);
        }
    }

    public void release() {
        synchronized (Claims.class) {
            released = true;
            for (int i = 0; i < slots.size(); i++) {
                slots.get(i).claims = null;
            }
            slots.clear();
        }
    }

    /** @param user null for a thread that is not the oldest of any phase */
    static void noteUse(Slot slot, @Nullable Claims user) {
        if (user != null && user.tryClaim(slot)) {
            return;
        }
        String conflict = "another thread uses " + slot;
        Claims holder = slot.claims;
        if (holder != null) {
            holder.onConflict.accept(conflict);
        }
        if (user != null) {
            user.onConflict.accept(conflict);
            ((GatedThread) Thread.currentThread()).claims = null;
        }
    }
}
