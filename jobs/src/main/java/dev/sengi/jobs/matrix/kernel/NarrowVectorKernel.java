package dev.sengi.jobs.matrix.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link WideVectorKernel} at half the width, for processors with 16 vector registers (AVX2). */
final class NarrowVectorKernel implements Kernel {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int COLUMNS = 2 * LANES;

    @Override
    public int columns() {
        return COLUMNS;
    }

    @Override
    public void multiply(
            int depth, double[] left, int leftAt, double[] right, int rightAt, double[] sums, int at, int stride) {
        DoubleVector s00 = DoubleVector.fromArray(SPECIES, sums, at);
        DoubleVector s01 = DoubleVector.fromArray(SPECIES, sums, at + LANES);
        DoubleVector s10 = DoubleVector.fromArray(SPECIES, sums, at + stride);
        DoubleVector s11 = DoubleVector.fromArray(SPECIES, sums, at + stride + LANES);
        DoubleVector s20 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride);
        DoubleVector s21 = DoubleVector.fromArray(SPECIES, sums, at + 2 * stride + LANES);
        DoubleVector s30 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride);
        DoubleVector s31 = DoubleVector.fromArray(SPECIES, sums, at + 3 * stride + LANES);
        DoubleVector s40 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride);
        DoubleVector s41 = DoubleVector.fromArray(SPECIES, sums, at + 4 * stride + LANES);
        DoubleVector s50 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride);
        DoubleVector s51 = DoubleVector.fromArray(SPECIES, sums, at + 5 * stride + LANES);
        int end = rightAt + depth * COLUMNS;
        for (int l = leftAt, r = rightAt; r < end; l += ROWS, r += COLUMNS) {
            DoubleVector r0 = DoubleVector.fromArray(SPECIES, right, r);
            DoubleVector r1 = DoubleVector.fromArray(SPECIES, right, r + LANES);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, left[l]);
            s00 = factor.fma(r0, s00);
            s01 = factor.fma(r1, s01);
            factor = DoubleVector.broadcast(SPECIES, left[l + 1]);
            s10 = factor.fma(r0, s10);
            s11 = factor.fma(r1, s11);
            factor = DoubleVector.broadcast(SPECIES, left[l + 2]);
            s20 = factor.fma(r0, s20);
            s21 = factor.fma(r1, s21);
            factor = DoubleVector.broadcast(SPECIES, left[l + 3]);
            s30 = factor.fma(r0, s30);
            s31 = factor.fma(r1, s31);
            factor = DoubleVector.broadcast(SPECIES, left[l + 4]);
            s40 = factor.fma(r0, s40);
            s41 = factor.fma(r1, s41);
            factor = DoubleVector.broadcast(SPECIES, left[l + 5]);
            s50 = factor.fma(r0, s50);
            s51 = factor.fma(r1, s51);
        }
        s00.intoArray(sums, at);
        s01.intoArray(sums, at + LANES);
        s10.intoArray(sums, at + stride);
        s11.intoArray(sums, at + stride + LANES);
        s20.intoArray(sums, at + 2 * stride);
        s21.intoArray(sums, at + 2 * stride + LANES);
        s30.intoArray(sums, at + 3 * stride);
        s31.intoArray(sums, at + 3 * stride + LANES);
        s40.intoArray(sums, at + 4 * stride);
        s41.intoArray(sums, at + 4 * stride + LANES);
        s50.intoArray(sums, at + 5 * stride);
        s51.intoArray(sums, at + 5 * stride + LANES);
    }
}
