package dev.sengi.engine.submit;

import dev.sengi.engine.config.Settings;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Takes every job that would run on Hadoop's local runner. Hadoop finds it as a service.
 *
 * <p>Nothing here may throw: Hadoop would log it quietly and give the job to its own runner. Faults, bad settings
 * among them, are left for submission to report.
 */
public final class SengiProvider extends ClientProtocolProvider {
    static final String FRAMEWORK_NAME = "sengi";

    public SengiProvider() {
        ProviderOrder.putFirst(this);
    }

    @Override
    public @Nullable ClientProtocol create(Configuration conf) {
        ProviderOrder.restoreNames();
        return takes(conf) ? new SengiClient(conf) : null;
    }

    /** An address names a cluster. */
    @Override
    public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf) {
        ProviderOrder.restoreNames();
        return null;
    }

    /** Clients are closed while their jobs still run, and hold nothing. */
    @Override
    public void close(ClientProtocol client) {}

    static boolean takes(Configuration conf) {
        String on = new Settings(conf).text(Settings.ON);
        if (Settings.On.STOCK.name().equalsIgnoreCase(on)) {
            return false;
        }
        String framework = conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
        return framework.equals(MRConfig.LOCAL_FRAMEWORK_NAME)
                || framework.equals(FRAMEWORK_NAME)
                || Settings.On.LOCAL.name().equalsIgnoreCase(on);
    }
}
