package dev.sengi.engine.yarn;

import static org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.DFS_NAMENODE_RPC_ADDRESS_KEY;
import static org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.DFS_NAMENODE_RPC_PORT_DEFAULT;

import dev.sengi.engine.concurrent.Daemons;
import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Finds out in seconds whether a cluster answers. Hadoop's clients would retry in silence for a quarter of an hour. */
public final class ClusterCheck {
    /** With a JVM's start, the user has the answer within half a minute. */
    private static final int PATIENCE_SECONDS = 20;

    /** Long enough to try each ResourceManager of a pair a few times. */
    private static final int RETRY_MILLIS = 2000;

    private static final int RETRY_INTERVAL_MILLIS = 500;

    /** A host that is down must leave time to ask its standby. */
    private static final int CONNECT_MILLIS = 6000;

    private ClusterCheck() {}

    /** Checks the ResourceManager and HDFS, side by side. */
    public static void all(Configuration conf) throws IOException {
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        PrivilegedExceptionAction<Integer> count = () -> countNodes(conf);
        Probe<Integer> nodes = new Probe<>("YARN's ResourceManager at " + managers(conf), () -> user.doAs(count));
        Probe<String> files = probeFiles(conf);
        if (nodes.await() == 0) {
            Observers.noticeOnce("the cluster has no working nodes; the job will wait for one");
        }
        files.await();
    }

    /** Checks HDFS alone, if it is the default file system. It logs nobody in: a driver may yet choose its user. */
    public static void files(Configuration conf) throws IOException {
        probeFiles(conf).await();
    }

    private static Probe<String> probeFiles(Configuration conf) {
        URI files = FileSystem.getDefaultUri(conf);
        boolean hdfs = "hdfs".equals(files.getScheme()) && files.getHost() != null;
        return new Probe<>("HDFS at " + files, () -> hdfs ? firstThatAccepts(files, new HdfsConfiguration(conf)) : "");
    }

    /** The authority is a NameNode's address, or the name of a service with several. */
    private static String firstThatAccepts(URI files, Configuration conf) throws IOException {
        String ofService = Pattern.quote(DFS_NAMENODE_RPC_ADDRESS_KEY + "." + files.getHost()) + "(\\..+)?$";
        List<String> addresses = new ArrayList<>(conf.getValByRegex(ofService).values());
        if (addresses.isEmpty()) {
            addresses.add(files.getAuthority());
        }
        for (Iterator<String> untried = addresses.iterator(); ; ) {
            String address = untried.next();
            try (Socket socket = NetUtils.getDefaultSocketFactory(conf).createSocket()) {
                socket.connect(NetUtils.createSocketAddr(address, DFS_NAMENODE_RPC_PORT_DEFAULT), CONNECT_MILLIS);
                return address;
            } catch (IOException e) {
                if (!untried.hasNext()) {
                    throw e;
                }
            }
        }
    }

    private static int countNodes(Configuration conf) throws Exception {
        Configuration impatient = new YarnConfiguration(conf);
        impatient.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, RETRY_MILLIS);
        impatient.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, RETRY_INTERVAL_MILLIS);
        impatient.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
        impatient.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_TIMEOUT_KEY, CONNECT_MILLIS);
        impatient.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
        try (YarnClient client = YarnClient.createYarnClient()) {
            client.init(impatient);
            client.start();
            return client.getYarnClusterMetrics().getNumNodeManagers();
        }
    }

    private static String managers(Configuration conf) {
        Configuration yarn = new YarnConfiguration(conf);
        return HAUtil.isHAEnabled(yarn)
                ? String.join(" or ", HAUtil.getRMHAIds(yarn))
                : yarn.get(YarnConfiguration.RM_ADDRESS);
    }

    /** One call, on a thread that can be left behind. */
    private static final class Probe<T> {
        private final String what;
        private final FutureTask<T> answer;
        private final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);

        Probe(String what, Callable<T> call) {
            this.what = what;
            answer = new FutureTask<>(call);
            Daemons.start("sengi-cluster-check", answer);
        }

        T await() throws IOException {
            try {
                return answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                throw new UnreachableClusterException(what, "no answer in " + PATIENCE_SECONDS + " seconds");
            } catch (ExecutionException e) {
                Throwable root = e;
                while (root.getCause() != null) {
                    root = root.getCause();
                }
                throw new UnreachableClusterException(what, root.toString());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while asking " + what);
            }
        }
    }
}
