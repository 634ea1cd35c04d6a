package gajah.cli;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.Console;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Picks the subcommand, and turns its failures into one line. */
@Command(
        name = "gajah",
        header = "A PostgreSQL-compatible database in pure Java.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "  gajah serve --data shop          # a server for psql and any driver",
            "  gajah sql                        # a shell on a database in memory",
            "  gajah backup --help",
            "",
            "Exit status: 0 done, 1 failed, 2 wrong usage, 3 no database, 4 damaged data."
        })
public final class Main implements Runnable {
    private static final List<String> COMMANDS =
            List.of("serve", "sql", "changes", "top", "backup", "check", "classpath", "completion");

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        // Some JDKs otherwise offer a console even when the streams are redirected.
        System.setProperty("jdk.console", "java.base");
        String first = arguments.length == 0 ? "" : arguments[0];
        if (first.equals("help") || first.equals("-h")) {
            main(arguments.length > 1 ? new String[] {arguments[1], "--help"} : new String[] {"--help"});
        }
        System.exit(commandLine(first).execute(arguments));
    }

    private static Object command(String name) {
        return switch (name) {
            case "serve" -> new ServeCommand();
            case "sql" -> new SqlCommand();
            case "changes" -> new ChangesCommand();
            case "top" -> new TopCommand();
            case "backup" -> new BackupCommand();
            case "check" -> new CheckCommand();
            case "classpath" -> new ClasspathCommand();
            default -> new CompletionCommand();
        };
    }

    /** Reading a command's annotations takes time, so if one is named, the others are left out. */
    static CommandLine commandLine(String named) {
        CommandLine line = new CommandLine(new Main());
        for (String name : COMMANDS.contains(named) ? List.of(named) : COMMANDS) {
            line.addSubcommand(command(name));
        }
        line.getSubcommands().values().forEach(Main::arrangeHelp);
        arrangeHelp(line);
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::reportUsage)
                .setExecutionExceptionHandler(Main::report);
    }

    private static void arrangeHelp(CommandLine command) {
        CommandLine.Model.UsageMessageSpec help = command.getCommandSpec().usageMessage();
        help.sortOptions(false).abbreviateSynopsis(true).optionListHeading("%n").commandListHeading("%nCommands:%n");
        help.footerHeading(help.footer().length == 0 ? "" : "%nExamples:%n");
    }

    @Override
    public void run() {
        if (!version) {
            commandLine("").usage(System.err);
            throw new Failure(Failure.USAGE, "name a command");
        }
        System.out.println(version() + ", compatible with PostgreSQL 18, on Java "
                + Runtime.version().feature());
    }

    static String version() {
        return "Gajah "
                + Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    /** Null unless both standard input and standard output are a terminal. */
    @SuppressWarnings("SystemConsoleNull") // see main
    static @Nullable Console console() {
        return System.console();
    }

    private static int reportUsage(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        String message = String.valueOf(mistake.getMessage());
        List<String> meant = List.of();
        if (mistake instanceof UnmatchedArgumentException unknown) {
            String first = unknown.getUnmatched().getFirst();
            String kind = unknown.isUnknownOption()
                    ? "Unknown option"
                    : command.getParent() == null ? "Unknown command" : "Unexpected argument";
            message = kind + ": '" + first + "'";
            meant = unknown.getSuggestions();
        }
        command.getErr()
                .println("gajah: " + message + ". "
                        + (meant.isEmpty() ? "" : "Did you mean " + meant.getFirst() + "? ") + "See \""
                        + command.getCommandSpec().qualifiedName() + " --help\".");
        return Failure.USAGE;
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        String message = Failure.describe(failure);
        if (message == null) {
            throw failure;
        }
        command.getErr().println("gajah: " + message);
        String code = failure instanceof SQLException error
                ? String.valueOf(error.getSQLState())
                : failure instanceof DatabaseException error ? error.code() : "";
        return failure instanceof Failure known
                ? known.status
                : code.equals(SqlState.DATA_CORRUPTED.code())
                        ? Failure.DAMAGED
                        : code.equals(SqlState.LOCK_FILE_EXISTS.code()) || code.startsWith("08")
                                ? Failure.UNAVAILABLE
                                : Failure.FAILED;
    }
}
