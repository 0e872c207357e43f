package dev.sengi.engine.classes.state;

/** One read or write of a shared place, by one instruction. */
record Access(Use use, Place place) {
    enum Use {
        /** Reads this place alone. */
        READ,
        /** Reads this place and all below it. */
        READ_ALL,
        /** Reads it and writes it. */
        CHANGE,
        /** Writes some of it without looking. */
        STORE,
        /** Replaces it and all below it. */
        OVERWRITE,
        /** Changes some setting. Becomes a STORE to the object's settings. */
        CONFIGURE,
        /** Replaces the one setting that the method is named after. Becomes an OVERWRITE of that. */
        SET_OPTION,
        /** Works in it and leaves nothing that a later call sees. Becomes a READ_ALL, and a STORE to its buffer. */
        BUFFER
    }

    boolean writes() {
        return use == Use.CHANGE || use == Use.STORE || use == Use.OVERWRITE;
    }

    /** Whether this access can see what was written to that place. */
    boolean sees(Place written) {
        if (use == Use.READ) {
            return written == place;
        }
        return (use == Use.READ_ALL || use == Use.CHANGE) && written.isWithin(place) && !written.isBuffer();
    }
}
