package dev.sengi.engine.classes.state;

/** Ends an analysis that cannot go on. The job then runs one task at a time. */
final class CannotTell extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Finding finding;

    CannotTell(String subject, String detail) {
        this.finding = new Finding(Finding.Kind.UNKNOWN, subject, detail);
    }

    Finding finding() {
        return finding;
    }
}
