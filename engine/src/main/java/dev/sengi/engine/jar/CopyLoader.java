package dev.sengi.engine.jar;

import dev.sengi.engine.bytecode.Origin;
import java.io.IOException;
import java.io.InputStream;

/** Defines the job's classes once more, with statics of their own. All other classes are the driver's. */
final class CopyLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** Has no name, which would show in stack traces. */
    CopyLoader(ClassLoader driver) {
        super(driver);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> copy = findLoadedClass(name);
            if (copy != null) {
                return copy;
            }
            Class<?> original = getParent().loadClass(name);
            return Origin.isJobClass(original) ? copy(original) : original;
        }
    }

    private Class<?> copy(Class<?> original) throws ClassNotFoundException {
        String name = original.getName();
        ClassLoader source = original.getClassLoader();
        try (InputStream in = source.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                return original; // Generated as the program ran.
            }
            byte[] bytes = JobJarLoader.rewrite(source, name, in.readAllBytes());
            copyPackage(original.getPackage());
            return defineClass(name, bytes, 0, bytes.length, original.getProtectionDomain());
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private synchronized void copyPackage(Package original) {
        if (getDefinedPackage(original.getName()) == null) {
            definePackage(
                    original.getName(),
                    original.getSpecificationTitle(),
                    original.getSpecificationVersion(),
                    original.getSpecificationVendor(),
                    original.getImplementationTitle(),
                    original.getImplementationVersion(),
                    original.getImplementationVendor(),
                    null);
        }
    }
}
