package dev.sengi.engine.parallel.state;

/** Some state is more than its fields, or too large. The message is a clause that names the field. */
public final class Uncopyable extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean mayReachOutside;

    public Uncopyable(String why, boolean mayReachOutside) {
        super(why, null, false, false);
        this.mayReachOutside = mayReachOutside;
    }

    /** Whether it might be an open file or the like, through which allowed calls have an effect. */
    public boolean mayReachOutside() {
        return mayReachOutside;
    }

    public String why() {
        return String.valueOf(getMessage());
    }
}
