package dev.sengi.bench;

import static dev.sengi.bench.Contender.IN;
import static dev.sengi.bench.Contender.OUT;
import static dev.sengi.bench.Contenders.jarAnd;
import static dev.sengi.bench.Contenders.join;
import static dev.sengi.bench.Contenders.peer;
import static dev.sengi.bench.Contenders.sengiCommand;
import static dev.sengi.bench.Contenders.tunedHadoop;

import dev.sengi.bench.Contender.Kind;
import dev.sengi.bench.Programs.Jar;
import dev.sengi.bench.input.Input;
import dev.sengi.bench.input.Matrices;
import java.util.List;

/** The workloads of {@code sengi matmul}. Their size is the side of a square product, or the long side of another. */
final class MatrixWorkloads {
    private static final String LEFT = IN + "/left.npy";
    private static final String RIGHT = IN + "/right.npy";
    private static final String RESULT = OUT + "/product.npy";

    /** Holds the output of a map of the hand-written job, whose split is 32 MiB. */
    private static final int SORT_MEGABYTES = 64;

    private static final int THIN = 100;

    private MatrixWorkloads() {}

    static List<Workload> all() {
        String[] records = {IN + "/left.seq", IN + "/right.seq", OUT};
        Contender byHand = tunedHadoop(
                jarAnd(Jar.EXAMPLES, "dev.sengi.examples.matrix.MatrixMultiply", records[0], records[1], OUT),
                SORT_MEGABYTES);
        String sparse = IN + "/matrix.mtx";
        return List.of(
                workload(
                                "classic",
                                "2000 x 2000 by 2000 x 20000, SequenceFiles",
                                Matrices.sequenceFiles(20_000),
                                sengiCommand("matmul", "--columns", records[0], records[1], OUT))
                        .plus(new Contender(byHand.name(), Kind.OTHER, byHand.command())),
                npy("6144", "6144 x 6144", Matrices.square(6144)).plus(kernelAlone(), openBlas()),
                npy("4096", "4096 x 4096", Matrices.square(4096))
                        .plus(peer("spark", "BlockProduct", LEFT, RIGHT, RESULT)),
                npy("8192", "8192 x 8192", Matrices.square(8192))
                        .plus(capped("sengi-256m", "256m", LEFT, RIGHT, RESULT), openBlas()),
                workload(
                                "sparse",
                                "Sparse 200,000 x 200,000 with ten entries a row, squared",
                                Matrices.sparse(200_000),
                                List.of(capped("sengi", "1g", sparse, sparse, OUT + "/product.mtx")))
                        .plus(peer("spark", "SparseSquare", sparse, OUT)),
                npy(
                                "tall",
                                "500,000 x 100 by 100 x 100",
                                Matrices.npy("tall", 500_000, size -> size, size -> THIN, size -> THIN))
                        .plus(openBlas()),
                npy(
                                "wide",
                                "100 x 100 by 100 x 500,000",
                                Matrices.npy("wide", 500_000, size -> THIN, size -> THIN, size -> size))
                        .plus(openBlas()),
                npy(
                                "deep",
                                "100 x 500,000 by 500,000 x 100",
                                Matrices.npy("deep", 500_000, size -> THIN, size -> size, size -> THIN))
                        .plus(openBlas()),
                npy(
                                "vector",
                                "8192 x 8192 by a vector",
                                Matrices.npy("vector", 8192, size -> size, size -> size, size -> 1))
                        .plus(openBlas()),
                workload(
                                "csv",
                                "2000 x 2000, CSV in and out",
                                Matrices.csv(2000),
                                sengiCommand("matmul", IN + "/left.csv", IN + "/right.csv", OUT + "/product.csv"))
                        .plus(openBlas()));
    }

    private static Workload npy(String name, String shape, Input input) {
        return workload(name, shape + ", .npy", input, sengiCommand("matmul", LEFT, RIGHT, RESULT));
    }

    private static Workload workload(String name, String title, Input input, List<Contender> sengi) {
        return new Workload("matmul-" + name, title, input, MatrixAnswers::checkClose, sengi);
    }

    private static Contender capped(String name, String memory, String... files) {
        return new Contender(
                name,
                Kind.SENGI,
                programs -> join(List.of(programs.sengi(), "--memory", memory, "matmul"), List.of(files)));
    }

    private static Contender kernelAlone() {
        Contender.Command driver = jarAnd(Jar.BENCH_JOBS, "dev.sengi.bench.jobs.KernelAlone", LEFT, RIGHT, RESULT);
        return new Contender(
                "sengi-kernel",
                Kind.SENGI,
                programs -> join(List.of(programs.sengi(), "jar"), driver.arguments(programs)));
    }

    /** Without the settings that would hold OpenBLAS to an older processor's code. */
    private static Contender openBlas() {
        Contender peer = peer("openblas", "Dgemm", LEFT, RIGHT, RESULT);
        List<String> unset = List.of("env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE");
        return new Contender(
                peer.name(), peer.kind(), programs -> join(unset, peer.command().arguments(programs)));
    }
}
