package dev.sengi.engine.task;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The protected methods of the new API's mappers and reducers, which their {@code run} would call. */
final class Hooks {
    private static final ClassValue<Boolean> OVERRIDES_RUN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> base = Mapper.class.isAssignableFrom(type) ? Mapper.class : Reducer.class;
            try {
                Class<?> context = base == Mapper.class ? Mapper.Context.class : Reducer.Context.class;
                return type.getMethod("run", context).getDeclaringClass() != base;
            } catch (NoSuchMethodException | LinkageError e) {
                return true;
            }
        }
    };

    private Hooks() {}

    static boolean overridesRun(Object mapperOrReducer) {
        return OVERRIDES_RUN.get(mapperOrReducer.getClass());
    }

    static final class OfMapper {
        static final MethodHandle SETUP = find(Mapper.class, "setup", Mapper.Context.class);
        static final MethodHandle CLEANUP = find(Mapper.class, "cleanup", Mapper.Context.class);
        private static final MethodHandle MAP =
                find(Mapper.class, "map", Object.class, Object.class, Mapper.Context.class);

        private OfMapper() {}

        static void map(Object mapper, Object key, Object value, Object context) throws IOException {
            try {
                MAP.invokeExact(mapper, key, value, context);
            } catch (Throwable e) {
                throw Hooks.<IOException>asIs(e);
            }
        }
    }

    static final class OfReducer {
        static final MethodHandle SETUP = find(Reducer.class, "setup", Reducer.Context.class);
        static final MethodHandle CLEANUP = find(Reducer.class, "cleanup", Reducer.Context.class);
        private static final MethodHandle REDUCE =
                find(Reducer.class, "reduce", Object.class, Iterable.class, Reducer.Context.class);

        private OfReducer() {}

        static void reduce(Object reducer, Object key, Object values, Object context) throws IOException {
            try {
                REDUCE.invokeExact(reducer, key, values, context);
            } catch (Throwable e) {
                throw Hooks.<IOException>asIs(e);
            }
        }
    }

    /** For {@code setup} and {@code cleanup}. */
    static void call(MethodHandle hook, Object instance, Object context) throws IOException {
        try {
            hook.invokeExact(instance, context);
        } catch (Throwable e) {
            throw Hooks.<IOException>asIs(e);
        }
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?>... parameters) {
        try {
            MethodHandle handle = MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .findVirtual(owner, name, MethodType.methodType(void.class, parameters));
            return handle.asType(handle.type().erase());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + " has no method " + name, e);
        }
    }

    /** Job code may throw any checked exception, and its report must name that one. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> E asIs(Throwable failure) throws E {
        throw (E) failure;
    }
}
