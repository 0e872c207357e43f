package dev.sengi.engine.submit;

import dev.sengi.engine.observe.Observers;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/**
 * Gets Sengi asked before Hadoop's local runner, wherever its jar stands on the class path.
 *
 * <p>Hadoop constructs all providers and then asks them in class path order. For later clients, its static list is
 * replaced. The client that is being opened has its order already, so the configurations that Sengi would take are
 * given a framework name that the others decline, until Sengi is asked a moment later.
 */
final class ProviderOrder {
    /** With the name that each had. */
    private static final Map<Configuration, String> RENAMED = new IdentityHashMap<>();

    private ProviderOrder() {}

    @SuppressWarnings("unchecked")
    static void putFirst(SengiProvider sengi) {
        try {
            Field providers = accessible(Cluster.class, "frameworkLoader");
            if (providers.get(null) instanceof ServiceLoader<?> loader && !isFirst(loader)) {
                Iterable<ClientProtocolProvider> reordered =
                        () -> sengiAndThen(sengi, (Iterable<ClientProtocolProvider>) loader);
                providers.set(null, reordered);
                renameLiveConfigurations();
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            Observers.notice("jobs will run on Hadoop's own local runner unless Sengi's jar comes before Hadoop's on"
                    + " the class path: this version of Hadoop does not let Sengi step ahead (" + e + ")");
        }
    }

    static synchronized void restoreNames() {
        for (Map.Entry<Configuration, String> renamed : RENAMED.entrySet()) {
            if (SengiProvider.FRAMEWORK_NAME.equals(renamed.getKey().get(MRConfig.FRAMEWORK_NAME))) {
                renamed.getKey().set(MRConfig.FRAMEWORK_NAME, renamed.getValue());
            }
        }
        RENAMED.clear();
    }

    /** A stream of providers constructs none of them. */
    private static boolean isFirst(ServiceLoader<?> loader) {
        return loader.stream().iterator().next().type() == SengiProvider.class;
    }

    private static Iterator<ClientProtocolProvider> sengiAndThen(
            SengiProvider sengi, Iterable<ClientProtocolProvider> all) {
        List<ClientProtocolProvider> providers = new ArrayList<>(List.of(sengi));
        synchronized (all) {
            for (ClientProtocolProvider provider : all) {
                if (!(provider instanceof SengiProvider)) {
                    providers.add(provider);
                }
            }
        }
        return providers.iterator();
    }

    private static synchronized void renameLiveConfigurations() throws ReflectiveOperationException {
        List<Object> live;
        synchronized (Configuration.class) {
            live = new ArrayList<>(
                    ((Map<?, ?>) accessible(Configuration.class, "REGISTRY").get(null)).keySet());
        }
        for (Object each : live) {
            Configuration conf = (Configuration) each;
            if (wouldBeTaken(conf)) {
                RENAMED.put(conf, conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
                conf.set(MRConfig.FRAMEWORK_NAME, SengiProvider.FRAMEWORK_NAME);
            }
        }
    }

    /** A configuration that cannot load is somebody else's problem, and not the one being asked about. */
    private static boolean wouldBeTaken(Configuration conf) {
        try {
            return SengiProvider.takes(conf);
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static Field accessible(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
