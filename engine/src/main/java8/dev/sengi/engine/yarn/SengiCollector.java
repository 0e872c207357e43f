package dev.sengi.engine.yarn;

import java.io.IOException;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.slf4j.LoggerFactory;

/**
 * The class to name in {@code mapreduce.job.map.output.collector.class}. It collects a map's output with Sengi's
 * shuffle, or with Hadoop's own buffer where that cannot serve. A counter in the group {@code Sengi} says which.
 *
 * <p>This class alone is compiled for Java 8, because Hadoop fails a task whose collector does not load.
 */
public final class SengiCollector<K, V> implements MapOutputCollector<K, V> {
    private static final String COUNTER_GROUP = "Sengi";

    private MapOutputCollector<K, V> chosen;

    @Override
    public void init(Context context) throws IOException, ClassNotFoundException {
        String obstacle;
        Throwable detail = null;
        try {
            obstacle = ContainerCollector.obstacle(context.getJobConf());
            if (obstacle == null) {
                use(new ContainerCollector<>(), context, "Maps on Sengi's collector");
                return;
            }
        } catch (UnsupportedClassVersionError e) {
            obstacle = "Java is older than 17";
        } catch (LinkageError e) {
            obstacle = "a class does not link";
            detail = e;
        }
        LoggerFactory.getLogger(SengiCollector.class).warn("Using Hadoop's collector: " + obstacle, detail);
        use(new MapTask.MapOutputBuffer<>(), context, "Maps on Hadoop's collector (" + obstacle + ")");
    }

    @Override
    public void collect(K key, V value, int partition) throws IOException, InterruptedException {
        chosen.collect(key, value, partition);
    }

    @Override
    public void flush() throws IOException, InterruptedException, ClassNotFoundException {
        chosen.flush();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        chosen.close();
    }

    private void use(MapOutputCollector<K, V> collector, Context context, String counter)
            throws IOException, ClassNotFoundException {
        collector.init(context);
        chosen = collector;
        context.getReporter().incrCounter(COUNTER_GROUP, counter, 1);
    }
}
