package dev.sengi.cli;

import dev.sengi.cli.terminal.Display;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Stack;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Runs the command again in a JVM that waits for a debugger. Java's debugging agent cannot join a running one. */
final class DebugLaunch {
    /** Whoever reaches the port can run any code as this user. */
    private static final String LOOPBACK = "127.0.0.1";

    private DebugLaunch() {}

    /** False in the second JVM, and if the user has set up an agent of their own. */
    static boolean isNeeded(Map<String, String> settings) {
        return port(settings).isPresent()
                && jvmFlags().stream()
                        .noneMatch(flag -> flag.startsWith("-agentlib:jdwp") || flag.startsWith("-Xrunjdwp"));
    }

    static int run(String[] args, Map<String, String> settings, Display display)
            throws IOException, InterruptedException {
        int port = port(settings).orElseThrow();
        String address = LOOPBACK + ":" + port;
        try {
            new ServerSocket(port, 1, InetAddress.getByName(LOOPBACK)).close();
        } catch (IOException e) {
            display.error("cannot wait for a debugger on " + address, e.getMessage(), "name a free port: --debug=PORT");
            return ExitCode.SOFTWARE;
        }
        List<String> command = new ArrayList<>();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        command.add(java);
        command.addAll(jvmFlags());
        // Quiet, as the agent would announce itself on standard output, which belongs to the driver.
        command.add("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,quiet=y,address=" + address);
        command.addAll(List.of("-cp", classPath, Main.class.getName()));
        command.addAll(List.of(args));
        Process debugged = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> end(debugged)));
        Process watchdog = new ProcessBuilder(
                        java,
                        "-Xmx16m",
                        "-XX:-UsePerfData",
                        "-cp",
                        classPath,
                        DebugWatchdog.class.getName(),
                        Long.toString(debugged.pid()))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        System.err.println("sengi: waiting for a debugger to attach to " + address);
        try {
            return debugged.waitFor();
        } finally {
            watchdog.destroyForcibly();
        }
    }

    /** A JVM that stands at a breakpoint cannot run its shutdown hooks, and would never end. */
    private static void end(Process debugged) {
        debugged.destroy();
        debugged.onExit()
                .completeOnTimeout(debugged, 5, TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }

    private static OptionalInt port(Map<String, String> settings) {
        Configuration conf = new Configuration(false);
        settings.forEach(conf::set);
        return new Settings(conf).debugPort();
    }

    private static List<String> jvmFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    /** Takes a port only after {@code =}, so that {@code wordcount --debug in out} keeps its input. */
    static final class AttachedPort implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> args, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (" ".equals(info.get("separator"))) {
                args.push("true");
            }
            return false;
        }
    }
}
