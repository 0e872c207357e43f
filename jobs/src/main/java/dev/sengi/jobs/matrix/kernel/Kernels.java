package dev.sengi.jobs.matrix.kernel;

/** Chooses the kernel for a product, and is the one place that loads the Vector API. */
public final class Kernels {
    public static final String VECTOR_MODULE = "jdk.incubator.vector";

    /** The plain kernel does this many multiply-adds in the 0.1 s that it takes to load and compile a vector kernel. */
    private static final double VECTOR_WORK = 1 << 29;

    /** Several times what it takes, and a bound for JVMs without an optimising compiler. */
    private static final int MAX_WARM_UP_ROUNDS = 3000;

    /** A round takes about 1 µs when compiled, and 100 µs or more before. */
    private static final long WARM_ROUND_NANOS = 15_000;

    private static final int WARM_UP_DEPTH = 16;
    private static final int AVX_512_COLUMNS = 32;
    private static final Kernel PLAIN = new PlainKernel();

    private static boolean warm;

    private Kernels() {}

    /** The fastest kernel for a product of so many multiply-adds. */
    public static Kernel forWork(double multiplyAdds) {
        return multiplyAdds < VECTOR_WORK ? PLAIN : Widest.KERNEL;
    }

    /** Whether such a product would gain from the Vector API, but this JVM cannot have it. */
    public static boolean missesVectors(double multiplyAdds) {
        return multiplyAdds >= VECTOR_WORK && Widest.KERNEL == PLAIN;
    }

    /**
     * Returns once the kernel is compiled. Until then vector code is a hundred times slower, and running it on real
     * panels would only take the cores from the compiler. A driver calls this early, while the job starts.
     */
    public static void warmUp(Kernel kernel) {
        if (kernel != PLAIN) {
            warmUpOnce(kernel);
        }
    }

    private static synchronized void warmUpOnce(Kernel kernel) {
        double[] zeros = new double[WARM_UP_DEPTH * Math.max(Kernel.ROWS, kernel.columns())];
        for (int round = 0; !warm && round < MAX_WARM_UP_ROUNDS; round++) {
            long start = System.nanoTime();
            for (int depth = 1; depth <= WARM_UP_DEPTH; depth++) {
                kernel.multiply(depth, zeros, 0, zeros, 0, zeros, 0, kernel.columns());
            }
            warm = System.nanoTime() - start < WARM_ROUND_NANOS;
        }
        warm = true;
    }

    static Kernel named(String simpleName) throws ReflectiveOperationException {
        Class<?> type = Class.forName(Kernels.class.getPackageName() + "." + simpleName);
        return (Kernel) type.getDeclaredConstructor().newInstance();
    }

    private static final class Widest {
        static final Kernel KERNEL = find();

        private static Kernel find() {
            try {
                if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
                    // Unlike --add-modules, this prints no warning and costs other commands nothing. It works when
                    // the launcher exports jdk.internal.module.
                    Class.forName("jdk.internal.module.Modules")
                            .getMethod("loadModule", String.class)
                            .invoke(null, VECTOR_MODULE);
                }
                Kernel wide = named("WideVectorKernel");
                boolean has32Registers = wide.columns() == AVX_512_COLUMNS
                        || System.getProperty("os.arch").equals("aarch64");
                return has32Registers ? wide : named("NarrowVectorKernel");
            } catch (ReflectiveOperationException | LinkageError unavailable) {
                return PLAIN;
            }
        }
    }
}
