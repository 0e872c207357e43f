package dev.sengi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.cli.Debugger.Hit;
import dev.sengi.cli.Sengi.Result;
import dev.sengi.cli.drivers.Probe;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.hadoop.mapred.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class DebugIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeFourFiles() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        for (int i = 0; i < 4; i++) {
            Files.writeString(folder.resolve("in/" + i), "sengi.version\n");
        }
    }

    @Test
    void waitsForADebuggerAndRunsOneTaskAtATime() throws Exception {
        int port = freePort();
        Sengi sengi = new Sengi(folder).options("--threads", "4", "--debug=" + port);
        Future<Result> run = CompletableFuture.supplyAsync(() -> sengi.probe("run", "in", "out"));

        List<Hit> hits = hits(port, run);

        assertThat(hits.subList(1, 5)).map(Hit::thread).containsOnly("sengi-map-0");
        assertThat(run.get().succeeded().err())
                .startsWith("sengi: waiting for a debugger to attach to 127.0.0.1:" + port);
        assertThat(run.get().out()).isEmpty();
    }

    @Test
    void listensOnLoopbackOnlyAndLeavesTheExitCodeToTheDriver() throws Exception {
        int port = freePort();
        Sengi sengi = new Sengi(folder).options("-Dsengi.debug=" + port);
        Future<Result> run = CompletableFuture.supplyAsync(() -> sengi.probe("exit", "7"));

        Debugger debugger = Debugger.attach(port, run);

        assertThat(ProcessHandle.current().descendants())
                .flatMap(process -> List.of(process.info().arguments().orElse(new String[0])))
                .anyMatch(flag -> flag.toString().endsWith("address=127.0.0.1:" + port));
        debugger.runToTheEnd();
        assertThat(run.get().exitCode()).isEqualTo(7);
    }

    @Test
    void breakpointsHitWithTheLibraryAlone() throws Exception {
        int port = freePort();
        String classPath =
                new Sengi(folder).run("classpath").out().strip() + File.pathSeparator + Sengi.jarOf(Probe.class);
        Sengi java = new Sengi(folder).launcher(Path.of(System.getProperty("java.home"), "bin", "java"));
        String agent = "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:" + port;
        Future<Result> run = CompletableFuture.supplyAsync(() ->
                java.run(agent, "-Dsengi.threads=2", "-cp", classPath, Probe.class.getName(), "run", "in", "out"));

        List<Hit> hits = hits(port, run);

        assertThat(hits.subList(1, 5))
                .map(Hit::thread)
                .contains("sengi-map-0", "sengi-map-0-ahead-1")
                .allMatch(name -> name.startsWith("sengi-map-0"));
        run.get().succeeded();
    }

    @Test
    void aKilledCommandLeavesNoProcess() throws Exception {
        Process command = new ProcessBuilder(
                        Sengi.HOME.resolve("bin/sengi").toString(), "--debug=" + freePort(), "wordcount", "in", "out")
                .directory(folder.toFile())
                .start();
        assertThat(command.errorReader().readLine()).contains("waiting for a debugger");
        List<ProcessHandle> children = command.children().toList();
        try {
            assertThat(children)
                    .isNotEmpty()
                    .allMatch(child -> child.info().arguments().isPresent());

            command.toHandle().destroyForcibly();

            // A process that has ended has no arguments, even where nothing reaps orphans.
            for (ProcessHandle child : children) {
                while (child.info().arguments().isPresent()) {
                    Thread.sleep(20);
                }
            }
            assertThat(folder.resolve("out")).doesNotExist();
        } finally {
            children.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void saysSoIfThePortIsTaken() throws IOException {
        try (ServerSocket taken = listen()) {
            Result result =
                    new Sengi(folder).options("--debug=" + taken.getLocalPort()).probe("echo");

            assertThat(result.exitCode()).isEqualTo(1);
            assertThat(result.err())
                    .startsWith("error: cannot wait for a debugger")
                    .contains("--debug=PORT");
        }
    }

    private static List<Hit> hits(int port, Future<Result> run) throws Exception {
        List<Hit> hits = Debugger.attach(port, run)
                .breakIn(FileInputFormat.class, "getSplits")
                .breakIn(Probe.Lookup.class, "map")
                .runToTheEnd();
        assertThat(hits).map(Hit::method).containsExactly("getSplits", "map", "map", "map", "map");
        assertThat(hits.get(1).locals()).contains("offset", "key");
        return hits;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = listen()) {
            return socket.getLocalPort();
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
    }
}
