package dev.sengi.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** A subcommand that hands the words after its name, untouched, to a program with options of its own. */
@Command(preprocessor = PassThroughCommand.TakeAll.class)
abstract class PassThroughCommand implements Subcommand {
    final List<String> arguments = new ArrayList<>();

    static final class TakeAll implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
            // A lone request for help is left for picocli.
            if (!words.equals(List.of("--help"))) {
                while (!words.isEmpty()) {
                    ((PassThroughCommand) command.userObject()).arguments.add(words.pop());
                }
            }
            return false;
        }
    }
}
