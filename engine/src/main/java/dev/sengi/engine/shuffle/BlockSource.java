package dev.sengi.engine.shuffle;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One partition's records, in order, to be read once. */
interface BlockSource {
    /** Returns a block that is not empty and is valid until the next call, or null at the end. */
    @Nullable
    Block next() throws IOException;
}
