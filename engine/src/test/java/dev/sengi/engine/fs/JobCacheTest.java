package dev.sengi.engine.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The links in the working folder. What tasks see of the cache is compared with Hadoop in the conformance module. */
@Timeout(300)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links")
class JobCacheTest {
    private static final String REAL_WORKING_FOLDER = System.getProperty("user.dir");

    @TempDir
    Path folder;

    private final AtomicInteger jobs = new AtomicInteger();
    private Path work;

    @BeforeEach
    void enterWorkingFolder() throws IOException {
        work = Files.createDirectory(folder.resolve("work"));
        LocalFiles.install(new JobConf());
        System.setProperty("user.dir", work.toString());
    }

    @AfterEach
    void leaveWorkingFolder() {
        System.setProperty("user.dir", REAL_WORKING_FOLDER);
    }

    @Test
    void theUsersOwnFileServesIfItIsTheSame() throws Exception {
        Files.writeString(work.resolve("alias"), "same");
        try (JobCache cache = localize(file("a", "same") + "#alias")) {
            cache.takeLinks();
        }
        assertThat(work.resolve("alias")).isRegularFile().hasContent("same");
    }

    @Test
    void theUsersOwnFolderServesIfItIsTheSame() throws Exception {
        Files.writeString(Files.createDirectories(work.resolve("data/sub")).resolve("x"), "x");
        try (JobCache cache = localize(work.resolve("data").toUri().toString())) {
            cache.takeLinks();
        }
        assertThat(work.resolve("data/sub/x")).hasContent("x");
    }

    @Test
    void anotherFileOfThatNameIsRefusedNamingBoth() throws Exception {
        Path users = Files.writeString(work.resolve("alias"), "mine");
        String cached = file("a", "ours");

        assertThatThrownBy(() -> localize(cached + "#alias"))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(folder.resolve("a").toString(), users.toString());
        assertThat(users).hasContent("mine");
        assertNoCopyIsLeft();
    }

    @Test
    void aSharedLinkOutlastsTheJobThatMadeIt() throws Exception {
        try (JobCache second = localize(file("b", "same") + "#alias")) {
            try (JobCache first = localize(file("a", "same") + "#alias")) {
                first.takeLinks();
                second.takeLinks();
            }
            assertThat(work.resolve("alias")).hasContent("same");
        }
        assertThat(work).isEmptyDirectory();
        assertNoCopyIsLeft();
    }

    @Test
    void waitingForANameCanBeInterrupted() throws Exception {
        try (JobCache first = localize(file("a", "one") + "#alias");
                JobCache second = localize(file("b", "two") + "#alias")) {
            first.takeLinks();
            Thread.currentThread().interrupt();
            assertThatThrownBy(second::takeLinks).isInstanceOf(InterruptedException.class);
            assertThat(work.resolve("alias")).hasContent("one");
        }
        assertThat(work).isEmptyDirectory();
    }

    @Test
    void twentyJobsEachFindTheirOwnContentWhateverTheOrderOfTheirNames() throws Exception {
        List<Callable<Boolean>> all = new ArrayList<>();
        for (int job = 0; job < 20; job++) {
            String left = "left " + job % 3;
            String right = "right " + job % 7;
            String leftEntry = file("l" + job, left) + "#left";
            String rightEntry = file("r" + job, right) + "#right";
            String entries = job % 2 == 0 ? leftEntry + "," + rightEntry : rightEntry + "," + leftEntry;
            all.add(() -> {
                try (JobCache cache = localize(entries)) {
                    cache.takeLinks();
                    Thread.sleep(3);
                    return Files.readString(work.resolve("left")).equals(left)
                            && Files.readString(work.resolve("right")).equals(right);
                }
            });
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Boolean> sawItsOwn : threads.invokeAll(all)) {
                assertThat(sawItsOwn.get()).isTrue();
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(work).isEmptyDirectory();
        assertNoCopyIsLeft();
    }

    private JobCache localize(String cacheFiles) throws IOException {
        JobConf conf = new JobConf(false);
        conf.set(MRConfig.LOCAL_DIR, folder.resolve("scratch").toString());
        conf.set(MRJobConfig.CACHE_FILES, cacheFiles);
        return JobCache.localize(conf, Scratch.of(conf).newFolder("job-" + jobs.incrementAndGet()));
    }

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toUri().toString();
    }

    private void assertNoCopyIsLeft() {
        assertThat(folder.resolve("scratch").toFile().listFiles(File::isDirectory))
                .allSatisfy(root -> assertThat(root.list()).noneMatch(name -> name.endsWith("-cache")));
    }
}
