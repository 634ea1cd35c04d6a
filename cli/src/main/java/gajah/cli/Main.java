package gajah.cli;

import gajah.storage.error.DatabaseException;
import java.io.IOException;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Picks the subcommand, and turns its failures into one line. */
@Command(
        name = "gajah",
        description = "A PostgreSQL-compatible database in pure Java.",
        subcommands = {ServeCommand.class, SqlCommand.class, ClasspathCommand.class})
public final class Main {
    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Main::report)
                .execute(arguments));
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        String message = switch (failure) {
            case DatabaseException error -> {
                String hint = error.field(DatabaseException.Field.HINT);
                yield error.getMessage() + (hint == null ? "" : ". " + hint);
            }
            case SQLException error -> error.getMessage();
            case java.nio.file.NoSuchFileException missing -> "no such file: " + missing.getFile();
            case IOException error -> error.toString();
            default -> throw failure;
        };
        command.getErr().println("gajah: " + message);
        return 1;
    }
}
