package dev.sengi.engine.parallel.state;

/** The link of a root that is a primitive field. Unlike a boxed number, it has no identity that a job could see. */
final class Primitive {
    final long bits;

    Primitive(long bits) {
        this.bits = bits;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Primitive primitive && primitive.bits == bits;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(bits);
    }
}
