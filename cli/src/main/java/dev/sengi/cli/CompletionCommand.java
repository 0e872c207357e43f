package dev.sengi.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        customSynopsis = "source <(sengi completion)")
final class CompletionCommand implements Subcommand {
    @Override
    public void prepare() {}

    @Override
    public int run() {
        System.out.print(AutoComplete.bash("sengi", new CommandLine(new SengiCommand())));
        return 0;
    }
}
