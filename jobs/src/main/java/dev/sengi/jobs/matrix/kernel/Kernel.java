package dev.sengi.jobs.matrix.kernel;

/**
 * Adds the product of two strips to a tile of {@link #ROWS} × {@link #columns()} sums, which it keeps in registers.
 *
 * <p>Every kernel extends each sum by one fused multiply-add per step of depth, in order. So the bits of a product
 * depend on neither the kernel nor the way that the work is cut.
 */
public interface Kernel {
    int ROWS = 6;

    int columns();

    /**
     * @param left from {@code leftAt}, {@link #ROWS} values for each step of depth
     * @param right from {@code rightAt}, {@link #columns()} values for each step of depth
     * @param sums from {@code at}, the tile, whose rows are {@code stride} apart
     */
    void multiply(int depth, double[] left, int leftAt, double[] right, int rightAt, double[] sums, int at, int stride);
}
