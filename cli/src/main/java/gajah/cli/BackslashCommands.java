package gajah.cli;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that the shell runs itself. They are named as in psql. */
final class BackslashCommands {
    static final List<String> NAMES = List.of(
            "\\?",
            "\\c",
            "\\conninfo",
            "\\copy",
            "\\d",
            "\\df",
            "\\di",
            "\\dm",
            "\\dn",
            "\\ds",
            "\\dt",
            "\\du",
            "\\dv",
            "\\dx",
            "\\echo",
            "\\format",
            "\\i",
            "\\l",
            "\\q",
            "\\timing",
            "\\x");

    private static final String HELP = """
              \\d [NAME]                     list the relations, or describe one
              \\dt \\di \\dv \\dm \\ds [PATTERN] list tables, indexes, views, materialized views, sequences
              \\df \\dn \\du \\dx \\l [PATTERN]  list functions, schemas, roles, extensions, databases
              \\conninfo                     show the database, the user and the server
              \\c DATABASE                   connect to another database
              \\copy TABLE from|to 'FILE'    COPY with a file of this machine; also \\copy (QUERY) to 'FILE'
              \\i FILE                       run a script
              \\format NAME                  aligned, expanded, plain, csv or json
              \\x [on|off]                   one line for each value
              \\timing [on|off]              print how long each statement took
              \\echo TEXT                    print the text
              \\q                            quit, as does Ctrl-D
            A statement ends with a semicolon. Tab completes names, Ctrl-R searches the history, Ctrl-C cancels.
            """;

    interface Includer {
        boolean play(Path file) throws IOException;
    }

    private final Conversation conversation;
    private final Copies copies;
    private final Includer includer;
    private boolean quit;

    /** Between {@code \restrict} and its undoing, a dump's own text cannot run commands on this machine. */
    private @Nullable String restrictKey;

    BackslashCommands(Conversation conversation, Copies copies, Includer includer) {
        this.conversation = conversation;
        this.copies = copies;
        this.includer = includer;
    }

    boolean hasQuit() {
        return quit;
    }

    /** Returns false if a script that it ran has failed, and has said why. */
    boolean run(String line, Copies.Data data) throws SQLException, IOException {
        String[] parts = (line.endsWith(";") ? line.substring(0, line.length() - 1) : line).split("\\s+", 2);
        String name = parts[0];
        String argument = parts.length == 1 ? "" : parts[1].strip();
        if (restrictKey != null && !(name.equals("\\unrestrict") && argument.equals(restrictKey))) {
            throw new Failure(
                    Failure.FAILED,
                    "backslash commands are restricted; only \\unrestrict with the right key is allowed");
        }
        switch (name) {
            case "\\?", "\\h", "\\help" -> conversation.out.print(HELP);
            case "\\q", "\\quit" -> quit = true;
            case "\\c", "\\connect" -> conversation.switchTo(unquote(required(name, argument), '"'));
            case "\\copy" -> copies.runWithLocalFile(argument, data);
            case "\\echo" -> conversation.out.println(unquote(argument, '\''));
            case "\\format" -> conversation.format = format(required(name, argument));
            case "\\i", "\\include" -> {
                return includer.play(path(required(name, argument)));
            }
            case "\\restrict" -> restrictKey = required(name, argument);
            case "\\unrestrict" -> restrictKey = null;
            case "\\timing" -> conversation.timing = toggle("Timing", argument, conversation.timing);
            case "\\x" ->
                conversation.format = toggle("Expanded display", argument, conversation.format == OutputFormat.EXPANDED)
                        ? OutputFormat.EXPANDED
                        : OutputFormat.ALIGNED;
            default -> new Descriptions(conversation).print(name, argument);
        }
        return true;
    }

    private static String required(String command, String argument) {
        if (argument.isEmpty()) {
            throw new Failure(Failure.USAGE, command + " needs an argument; \\? shows which");
        }
        return argument;
    }

    private boolean toggle(String label, String argument, boolean current) {
        boolean on = switch (argument) {
            case "" -> !current;
            case "on" -> true;
            case "off" -> false;
            default -> throw new Failure(Failure.USAGE, "expected on or off, not \"" + argument + "\"");
        };
        conversation.printTag(label + " is " + (on ? "on." : "off."));
        return on;
    }

    private static OutputFormat format(String name) {
        return Arrays.stream(OutputFormat.values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new Failure(Failure.USAGE, "the formats are aligned, expanded, plain, csv and json"));
    }

    static Path path(String argument) {
        String name = unquote(argument, '\'');
        try {
            return Path.of(name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name);
        } catch (InvalidPathException e) {
            throw new Failure(Failure.USAGE, "\"" + name + "\" is not a path: " + e.getReason());
        }
    }

    private static String unquote(String text, char quote) {
        String mark = String.valueOf(quote);
        boolean quoted = text.length() > 1 && text.startsWith(mark) && text.endsWith(mark);
        return quoted ? text.substring(1, text.length() - 1).replace(mark + mark, mark) : text;
    }
}
