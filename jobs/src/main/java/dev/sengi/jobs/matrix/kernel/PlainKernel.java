package dev.sengi.jobs.matrix.kernel;

/** The twin of the vector kernels in plain Java, for small products and for JVMs without the Vector API. */
final class PlainKernel implements Kernel {
    private static final int COLUMNS = 2;

    @Override
    public int columns() {
        return COLUMNS;
    }

    @Override
    public void multiply(
            int depth, double[] left, int leftAt, double[] right, int rightAt, double[] sums, int at, int stride) {
        double s00 = sums[at];
        double s01 = sums[at + 1];
        double s10 = sums[at + stride];
        double s11 = sums[at + stride + 1];
        double s20 = sums[at + 2 * stride];
        double s21 = sums[at + 2 * stride + 1];
        double s30 = sums[at + 3 * stride];
        double s31 = sums[at + 3 * stride + 1];
        double s40 = sums[at + 4 * stride];
        double s41 = sums[at + 4 * stride + 1];
        double s50 = sums[at + 5 * stride];
        double s51 = sums[at + 5 * stride + 1];
        int end = rightAt + depth * COLUMNS;
        for (int l = leftAt, r = rightAt; r < end; l += ROWS, r += COLUMNS) {
            double r0 = right[r];
            double r1 = right[r + 1];
            s00 = Math.fma(left[l], r0, s00);
            s01 = Math.fma(left[l], r1, s01);
            s10 = Math.fma(left[l + 1], r0, s10);
            s11 = Math.fma(left[l + 1], r1, s11);
            s20 = Math.fma(left[l + 2], r0, s20);
            s21 = Math.fma(left[l + 2], r1, s21);
            s30 = Math.fma(left[l + 3], r0, s30);
            s31 = Math.fma(left[l + 3], r1, s31);
            s40 = Math.fma(left[l + 4], r0, s40);
            s41 = Math.fma(left[l + 4], r1, s41);
            s50 = Math.fma(left[l + 5], r0, s50);
            s51 = Math.fma(left[l + 5], r1, s51);
        }
        sums[at] = s00;
        sums[at + 1] = s01;
        sums[at + stride] = s10;
        sums[at + stride + 1] = s11;
        sums[at + 2 * stride] = s20;
        sums[at + 2 * stride + 1] = s21;
        sums[at + 3 * stride] = s30;
        sums[at + 3 * stride + 1] = s31;
        sums[at + 4 * stride] = s40;
        sums[at + 4 * stride + 1] = s41;
        sums[at + 5 * stride] = s50;
        sums[at + 5 * stride + 1] = s51;
    }
}
