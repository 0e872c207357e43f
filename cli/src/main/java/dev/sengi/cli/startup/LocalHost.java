package dev.sengi.cli.startup;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.TimeUnit;

/**
 * Keeps submissions from waiting for this machine's name to be looked up. Hadoop calls {@link InetAddress#getLocalHost}
 * for every job, only to note the answer; on many laptops that takes five seconds, and in some containers it fails.
 *
 * <p>Java remembers that answer for a few seconds. This makes it last, in the absence of any public way to do so.
 */
final class LocalHost implements Runnable {
    /** Until the lookup here returns, and if it fails, the answer is the name of the machine at the loopback address. */
    @Override
    public void run() {
        try {
            String name = hostName();
            remember(InetAddress.getByAddress(
                    name, InetAddress.getLoopbackAddress().getAddress()));
            remember(InetAddress.getByName(name));
        } catch (UnknownHostException e) {
            // The loopback address stays.
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            // A JDK with other internals: Hadoop looks the name up itself.
        }
    }

    private static String hostName() throws ReflectiveOperationException {
        Object system = field(InetAddress.class, "impl").get(null);
        Method getName = system.getClass().getDeclaredMethod("getLocalHostName");
        getName.setAccessible(true);
        return (String) getName.invoke(system);
    }

    private static void remember(InetAddress address) throws ReflectiveOperationException {
        Field cache = field(InetAddress.class, "cachedLocalHost");
        Constructor<?> constructor = cache.getType().getDeclaredConstructor(String.class, InetAddress.class);
        constructor.setAccessible(true);
        Object entry = constructor.newInstance(address.getHostName(), address);
        field(cache.getType(), "expiryTime").setLong(entry, System.nanoTime() + TimeUnit.DAYS.toNanos(10_000));
        cache.set(null, entry);
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
