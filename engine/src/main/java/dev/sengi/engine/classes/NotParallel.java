package dev.sengi.engine.classes;

/** Tasks cannot run at once. The message says why, and names the field or method. */
final class NotParallel extends Exception {
    private static final long serialVersionUID = 1;

    NotParallel(String why) {
        super(why);
    }
}
