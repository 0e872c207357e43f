package dev.sengi.engine.parallel;

/** Each takes a safeguard away and so gives wrong answers. They exist to show that the tests notice. */
final class Switches {
    private static final String WITHOUT = System.getProperty("sengi.test.without", "");

    static final boolean WITHOUT_SEAMS = WITHOUT.equals("seams");
    static final boolean WITHOUT_GATE = WITHOUT.equals("gate");

    private Switches() {}
}
