package dev.sengi.jobs.matrix.kernel;

/** Chooses the kernel for a product, and is the one place that loads the Vector API. */
public final class Kernels {
    public static final String VECTOR_MODULE = "jdk.incubator.vector";

    /** The plain kernel does this many multiply-adds in the 0.1 s that it takes to load and compile a vector kernel. */
    private static final double VECTOR_WORK = 1 << 29;

    /** Enough to reach the optimising compiler, with room for the time that it takes. */
    private static final int WARM_UP_CALLS = 6000;

    private static final int WARM_UP_DEPTH = 16;
    private static final int AVX_512_COLUMNS = 32;
    private static final Kernel PLAIN = new PlainKernel();

    private Kernels() {}

    /** The fastest kernel for a product of so many multiply-adds. */
    public static Kernel forWork(double multiplyAdds) {
        return multiplyAdds < VECTOR_WORK ? PLAIN : Widest.KERNEL;
    }

    /** Whether such a product would gain from the Vector API, but this JVM cannot have it. */
    public static boolean missesVectors(double multiplyAdds) {
        return multiplyAdds >= VECTOR_WORK && Widest.KERNEL == PLAIN;
    }

    /** Vector code is a hundred times slower until it is compiled, so a driver calls this while the job starts. */
    public static void warmUp(double multiplyAdds) {
        Kernel kernel = forWork(multiplyAdds);
        if (kernel == PLAIN) {
            return;
        }
        double[] zeros = new double[WARM_UP_DEPTH * Math.max(Kernel.ROWS, kernel.columns())];
        for (int call = 0; call < WARM_UP_CALLS; call++) {
            kernel.multiply(1 + call % WARM_UP_DEPTH, zeros, 0, zeros, 0, zeros, 0, kernel.columns());
        }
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
