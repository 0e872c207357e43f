package dev.sengi.engine.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.config.Settings;
import java.lang.ref.WeakReference;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;

class FreshClassesTest {
    public static class Key extends IntWritable {
        static {
            WritableComparator.define(Key.class, new IntWritable.Comparator());
        }
    }

    @Test
    void copyKeepsSourceAndPackageAndSharesHadoop() throws Exception {
        try (FreshClasses fresh = new FreshClasses(getClass().getClassLoader())) {
            ClassLoader loader = fresh.forTask(0);
            Class<?> copy = loader.loadClass(Key.class.getName());
            assertThat(copy).isNotSameAs(Key.class).isNotSameAs(fresh.forTask(0).loadClass(Key.class.getName()));
            assertThat(copy.getProtectionDomain().getCodeSource())
                    .isEqualTo(Key.class.getProtectionDomain().getCodeSource());
            assertThat(copy.getPackage().getName()).isEqualTo(Key.class.getPackageName());
            assertThat(loader.loadClass(Text.class.getName())).isSameAs(Text.class);
            assertThat(loader.loadClass(Settings.class.getName())).isSameAs(Settings.class);
        }
    }

    @Test
    void copiesDoNotOutliveTheirJob() throws Exception {
        WeakReference<ClassLoader> copy = useOneCopy();
        for (int i = 0; i < 20 && copy.get() != null; i++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(copy.get()).isNull();
    }

    private WeakReference<ClassLoader> useOneCopy() throws Exception {
        try (FreshClasses fresh = new FreshClasses(getClass().getClassLoader())) {
            Class<?> key = fresh.forTask(0).loadClass(Key.class.getName());
            ReflectionUtils.newInstance(key, null);
            WritableComparator.get(key.asSubclass(WritableComparable.class));
            return new WeakReference<>(key.getClassLoader());
        }
    }
}
