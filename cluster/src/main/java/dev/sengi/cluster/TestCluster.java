package dev.sengi.cluster;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/**
 * A NameNode, a DataNode, a ResourceManager, a NodeManager and a history server in this JVM, listening on loopback.
 * Containers are real processes that have Hadoop's jars and nothing else. The JVM needs {@code cluster/jvm.options}.
 */
final class TestCluster implements Closeable {
    /** YARN's default for a node; the mini cluster's is half of it. */
    private static final int NODE_MEGABYTES = 8192;

    private static final int HEARTBEAT_MILLIS = 100;

    /** What a client must know of the daemons. */
    private static final List<String> ADDRESSES = List.of(
            "fs.defaultFS",
            "yarn.resourcemanager.address",
            "yarn.resourcemanager.scheduler.address",
            "yarn.resourcemanager.webapp.address",
            "yarn.app.mapreduce.am.staging-dir",
            "mapreduce.jobhistory.address",
            "mapreduce.jobhistory.webapp.address");

    private final Path hadoopJars;
    private final Site site;
    private final MiniDFSCluster hdfs;
    private final MiniMRYarnCluster yarn;

    /**
     * @param folder for the daemons' data and the containers' logs
     * @param hadoopJars the folder of jars that the nodes have installed
     * @param siteSettings more settings for the clients' site file
     */
    TestCluster(Path folder, Path hadoopJars, Map<String, String> siteSettings) throws IOException {
        this.hadoopJars = hadoopJars;
        keepToLoopback();
        System.setProperty("test.build.data", folder.toString());
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
        conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
        conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", NODE_MEGABYTES);
        conf.setInt("yarn.scheduler.minimum-allocation-mb", 512);
        conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 0.5f);
        conf.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", HEARTBEAT_MILLIS);
        // A developer's disk may well be nine tenths full.
        conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
        conf.set("fs.defaultFS", hdfs.getURI().toString());
        yarn = new MiniMRYarnCluster("yarn");
        yarn.init(conf);
        yarn.start();
        site = Site.write(clientSettings(siteSettings), folder.resolve("site"));
    }

    FileSystem files() throws IOException {
        return hdfs.getFileSystem();
    }

    /** The daemons' settings, for a client in this JVM. */
    Configuration conf() {
        return yarn.getConfig();
    }

    ProcessBuilder client(List<String> command) {
        return site.client(command);
    }

    /** The words that start a Hadoop without Sengi, as {@code hadoop jar} does. */
    List<String> hadoopJar() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                site.folder() + File.pathSeparator + nodeClassPath(),
                "org.apache.hadoop.util.RunJar");
    }

    String nodeClassPath() {
        return hadoopJars + File.separator + "*";
    }

    @Override
    public void close() {
        try (hdfs) {
            yarn.stop();
        }
    }

    /** It leaves out {@code yarn.is.minicluster}, which would hand the client's class path to the containers. */
    private Configuration clientSettings(Map<String, String> more) {
        Configuration conf = new Configuration(false);
        ADDRESSES.forEach(key -> conf.set(key, yarn.getConfig().get(key)));
        conf.set("mapreduce.framework.name", "yarn");
        conf.set("mapreduce.application.classpath", nodeClassPath());
        conf.set("yarn.application.classpath", "$HADOOP_CONF_DIR");
        conf.setInt("dfs.replication", 1);
        conf.setInt("mapreduce.client.submit.file.replication", 1);
        conf.setBoolean("mapreduce.jvm.add-opens-as-default", true);
        // These waits suit a large cluster. On loopback they would be a tenth of a short job.
        conf.setInt("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", HEARTBEAT_MILLIS);
        conf.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 10);
        conf.setInt("dfs.client.block.write.locateFollowingBlock.retries", 14);
        conf.setInt("mapreduce.client.completion.pollinterval", HEARTBEAT_MILLIS);
        conf.setInt("mapreduce.client.progressmonitor.pollinterval", HEARTBEAT_MILLIS);
        conf.setInt("yarn.client.application-client-protocol.poll-interval-ms", 20);
        for (String key : List.of("yarn.app.mapreduce.am.env", "mapreduce.map.env", "mapreduce.reduce.env")) {
            conf.set(key, "JAVA_HOME=" + System.getProperty("java.home"));
        }
        more.forEach(conf::set);
        return conf;
    }

    /** The NodeManager's shuffle service has no setting for its address, and asks Java for "any". */
    private static void keepToLoopback() {
        try {
            Field system = InetAddress.class.getDeclaredField("impl");
            system.setAccessible(true);
            Field any = system.get(null).getClass().getDeclaredField("anyLocalAddress");
            any.setAccessible(true);
            any.set(system.get(null), InetAddress.getLoopbackAddress());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This JDK does not let the daemons be kept to loopback", e);
        }
    }
}
