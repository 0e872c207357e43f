package dev.sengi.cli;

import dev.sengi.cli.startup.HadoopStartup;
import dev.sengi.cli.terminal.Display;
import dev.sengi.cli.terminal.Verbosity;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Where the launchers enter. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Throwable {
        HadoopStartup.begin();
        // The commonest form has no options, and is spared the building of picocli's model.
        boolean plainJar = args.length > 1 && args[0].equals("jar") && !args[1].startsWith("-");
        int exitCode = plainJar
                ? run(new JarCommand(List.of(args).subList(1, args.length)), Display.open(Verbosity.NORMAL), Map.of())
                : SengiCommand.execute(args);
        // After a success the JVM ends by itself, once the jobs that a driver left running are done.
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    static int run(Subcommand command, Display display, Map<String, String> settings) throws Throwable {
        HadoopStartup.configure(settings);
        if (settings.containsKey(Settings.CHECK)) {
            CheckExit.arm();
        }
        if (settings.containsKey(Settings.REPORT)) {
            // A driver that starts no job must not leave an earlier run's report standing.
            Optional.ofNullable(new Settings(new Configuration(false)).reportFile())
                    .ifPresent(Report::in);
        }
        try {
            command.prepare();
            return command.run();
        } catch (CommandException e) {
            display.error(e.getMessage(), null, e.hint());
            return e.exitCode();
        } catch (Throwable e) {
            // Thrown on, as Hadoop does, so that running jobs finish and the JVM exits with 1.
            display.explainUncaught();
            throw e;
        }
    }
}
