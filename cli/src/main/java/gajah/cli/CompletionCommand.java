package gajah.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Print a script that completes these commands in bash and zsh.",
        footer = "  source <(gajah completion)")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.print(AutoComplete.bash("gajah", Main.commandLine("")));
    }
}
