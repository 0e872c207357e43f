package dev.sengi.jobs.matrix.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * For processors with 32 vector registers (AVX-512, NEON): 24 hold sums. Each has a variable of its own, because
 * vectors in an array would live on the heap.
 */
final class WideVectorKernel implements Kernel {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int COLUMNS = 4 * LANES;

    @Override
    public int columns() {
        return COLUMNS;
    }

    @Override
    public void multiply(
            int depth, double[] left, int leftAt, double[] right, int rightAt, double[] sums, int at, int stride) {
        DoubleVector s00 = DoubleVector.fromArray(SPECIES, sums, at);
        DoubleVector s01 = DoubleVector.fromArray(SPECIES, sums, at + LANES);
        DoubleVector s02 = DoubleVector.fromArray(SPECIES, sums, at + 2 * LANES);
        DoubleVector s03 = DoubleVector.fromArray(SPECIES, sums, at + 3 * LANES);
        DoubleVector s10 = DoubleVector.fromArray(SPECIES, sums, at + stride);
        DoubleVector s11 = DoubleVector.fromArray(SPECIES, sums, at + stride + LANES);
        DoubleVector s12 = DoubleVector.fromArray(SPECIES, sums, at + stride + 2 * LANES);
        DoubleVector s13 = DoubleVector.fromArray(SPECIES, sums, at + stride + 3 * LANES);
        DoubleVector s20 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride);
        DoubleVector s21 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride + LANES);
        DoubleVector s22 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride + 2 * LANES);
        DoubleVector s23 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride + 3 * LANES);
        DoubleVector s30 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride);
        DoubleVector s31 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride + LANES);
        DoubleVector s32 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride + 2 * LANES);
        DoubleVector s33 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride + 3 * LANES);
        DoubleVector s40 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride);
        DoubleVector s41 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride + LANES);
        DoubleVector s42 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride + 2 * LANES);
        DoubleVector s43 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride + 3 * LANES);
        DoubleVector s50 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride);
        DoubleVector s51 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride + LANES);
        DoubleVector s52 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride + 2 * LANES);
        DoubleVector s53 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride + 3 * LANES);
        // The loop counts by its index into the right strip. With a separate counter, Java 17's compiler made it
        // up to three times slower in some runs.
        int end = rightAt + depth * COLUMNS;
        for (int l = leftAt, r = rightAt; r < end; l += ROWS, r += COLUMNS) {
            DoubleVector r0 = DoubleVector.fromArray(SPECIES, right, r);
            DoubleVector r1 = DoubleVector.fromArray(SPECIES, right, r + LANES);
            DoubleVector r2 = DoubleVector.fromArray(SPECIES, right, r + 2 * LANES);
            DoubleVector r3 = DoubleVector.fromArray(SPECIES, right, r + 3 * LANES);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, left[l]);
            s00 = factor.fma(r0, s00);
            s01 = factor.fma(r1, s01);
            s02 = factor.fma(r2, s02);
            s03 = factor.fma(r3, s03);
            factor = DoubleVector.broadcast(SPECIES, left[l + 1]);
            s10 = factor.fma(r0, s10);
            s11 = factor.fma(r1, s11);
            s12 = factor.fma(r2, s12);
            s13 = factor.fma(r3, s13);
            factor = DoubleVector.broadcast(SPECIES, left[l + 2]);
            s20 = factor.fma(r0, s20);
            s21 = factor.fma(r1, s21);
            s22 = factor.fma(r2, s22);
            s23 = factor.fma(r3, s23);
            factor = DoubleVector.broadcast(SPECIES, left[l + 3]);
            s30 = factor.fma(r0, s30);
            s31 = factor.fma(r1, s31);
            s32 = factor.fma(r2, s32);
            s33 = factor.fma(r3, s33);
            factor = DoubleVector.broadcast(SPECIES, left[l + 4]);
            s40 = factor.fma(r0, s40);
            s41 = factor.fma(r1, s41);
            s42 = factor.fma(r2, s42);
            s43 = factor.fma(r3, s43);
            factor = DoubleVector.broadcast(SPECIES, left[l + 5]);
            s50 = factor.fma(r0, s50);
            s51 = factor.fma(r1, s51);
            s52 = factor.fma(r2, s52);
            s53 = factor.fma(r3, s53);
        }
        s00.intoArray(sums, at);
        s01.intoArray(sums, at + LANES);
        s02.intoArray(sums, at + 2 * LANES);
        s03.intoArray(sums, at + 3 * LANES);
        s10.intoArray(sums, at + stride);
        s11.intoArray(sums, at + stride + LANES);
        s12.intoArray(sums, at + stride + 2 * LANES);
        s13.intoArray(sums, at + stride + 3 * LANES);
        s20.intoArray(sums, at + 2 * stride);
        s21.intoArray(sums, at + 2 * stride + LANES);
        s22.intoArray(sums, at + 2 * stride + 2 * LANES);
        s23.intoArray(sums, at + 2 * stride + 3 * LANES);
        s30.intoArray(sums, at + 3 * stride);
        s31.intoArray(sums, at + 3 * stride + LANES);
        s32.intoArray(sums, at + 3 * stride + 2 * LANES);
        s33.intoArray(sums, at + 3 * stride + 3 * LANES);
        s40.intoArray(sums, at + 4 * stride);
        s41.intoArray(sums, at + 4 * stride + LANES);
        s42.intoArray(sums, at + 4 * stride + 2 * LANES);
        s43.intoArray(sums, at + 4 * stride + 3 * LANES);
        s50.intoArray(sums, at + 5 * stride);
        s51.intoArray(sums, at + 5 * stride + LANES);
        s52.intoArray(sums, at + 5 * stride + 2 * LANES);
        s53.intoArray(sums, at + 5 * stride + 3 * LANES);
    }
}
