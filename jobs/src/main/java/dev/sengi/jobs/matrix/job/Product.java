package dev.sengi.jobs.matrix.job;

import dev.sengi.jobs.matrix.store.Matrix;
import dev.sengi.jobs.matrix.store.SparseMatrix;
import dev.sengi.jobs.matrix.store.Workspace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** {@code scale · left · right + addend}, of matrices whose shapes fit. */
public record Product(
        double scale, Matrix left, Matrix right, @Nullable Matrix addend) {
    public int rows() {
        return left.rows();
    }

    public int columns() {
        return right.columns();
    }

    int depth() {
        return left.columns();
    }

    /** Whether the work goes by stored entries. */
    public boolean sparse() {
        return left instanceof SparseMatrix || right instanceof SparseMatrix;
    }

    /** If the factors were dense. */
    public double multiplyAdds() {
        return (double) rows() * depth() * columns();
    }

    /** The product whose rows are this one's columns. Its cells have the same bits. */
    public Product transposed(Workspace workspace) throws IOException {
        return new Product(
                scale,
                right.transposed(workspace),
                left.transposed(workspace),
                addend == null ? null : addend.transposed(workspace));
    }

    Product shared(Workspace workspace) throws IOException {
        return new Product(
                scale,
                left.shared(workspace),
                right.shared(workspace),
                addend == null ? null : addend.shared(workspace));
    }
}
