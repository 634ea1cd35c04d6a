package gajah.server.replication;

import gajah.decoding.Replication;
import gajah.decoding.output.OutputPlugin.Option;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a replication command. Its words are not SQL's: a position such as {@code 0/16B3748} is one token. */
final class CommandParser {
    private static final Pattern TOKEN =
            Pattern.compile("\\s*+(?:(?<lsn>\\p{XDigit}{1,8}/\\p{XDigit}{1,8}\\b)|(?<word>[\\w$\\P{ASCII}]++)"
                    + "|\"(?<name>(?:[^\"]++|\"\")++)\"|'(?<text>(?:[^']++|'')*+)'|(?<sign>\\S)|\\z)");

    private final Matcher token;

    private CommandParser(String text) {
        token = TOKEN.matcher(text);
        token.lookingAt();
    }

    /** Null if the text is not such a command, and so is SQL. */
    static @Nullable Command parse(String text) {
        CommandParser parser = new CommandParser(text);
        Command command = parser.command();
        if (command != null) {
            parser.accept(";");
            if (!parser.token.group().isBlank()) {
                throw parser.syntaxError();
            }
        }
        return command;
    }

    private @Nullable Command command() {
        if (accept("identify_system")) {
            return new Command.IdentifySystem();
        } else if (accept("create_replication_slot")) {
            return createSlot();
        } else if (accept("alter_replication_slot")) {
            return new Command.AlterSlot(name(), options());
        } else if (accept("drop_replication_slot")) {
            return new Command.DropSlot(name(), accept("wait"));
        } else if (accept("start_replication")) {
            return start();
        } else if (accept("base_backup")
                || accept("timeline_history")
                || accept("read_replication_slot")
                || accept("upload_manifest")) {
            throw Replication.physical();
        }
        return null;
    }

    private Command createSlot() {
        String name = name();
        boolean temporary = accept("temporary");
        if (accept("physical")) {
            throw Replication.physical();
        }
        expect("logical");
        String plugin = name();
        if (at("(")) {
            return new Command.CreateSlot(name, temporary, plugin, options());
        }
        List<Option> options = new ArrayList<>();
        while (token.group("word") != null) {
            DatabaseException unknown = syntaxError();
            options.add(
                    switch (name()) {
                        case "export_snapshot" -> new Option("snapshot", "export");
                        case "noexport_snapshot" -> new Option("snapshot", "nothing");
                        case "use_snapshot" -> new Option("snapshot", "use");
                        case "two_phase" -> new Option("two_phase", null);
                        default -> throw unknown;
                    });
        }
        return new Command.CreateSlot(name, temporary, plugin, options);
    }

    private Command start() {
        String slot = accept("slot") ? name() : null;
        if (slot == null || !accept("logical")) {
            throw at("physical") || token.group("lsn") != null ? Replication.physical() : syntaxError();
        }
        String lsn = take("lsn");
        int slash = lsn.indexOf('/');
        long position = Long.parseLong(lsn, 0, slash, 16) << 32 | Long.parseLong(lsn, slash + 1, lsn.length(), 16);
        return new Command.Start(slot, position, at("(") ? options() : List.of());
    }

    private List<Option> options() {
        expect("(");
        List<Option> options = new ArrayList<>();
        do {
            String name = name();
            String value = at(",") || at(")")
                    ? null
                    : token.group("text") != null ? take("text").replace("''", "'") : name();
            options.add(new Option(name, value));
        } while (accept(","));
        expect(")");
        return options;
    }

    private String name() {
        return token.group("name") != null
                ? take("name").replace("\"\"", "\"")
                : take("word").toLowerCase(Locale.ROOT);
    }

    private String take(String kind) {
        String text = token.group(kind);
        if (text == null) {
            throw syntaxError();
        }
        advance();
        return text;
    }

    private void advance() {
        token.region(token.end(), token.regionEnd()).lookingAt();
    }

    private boolean at(String expected) {
        return expected.equalsIgnoreCase(token.group("word")) || expected.equals(token.group("sign"));
    }

    private boolean accept(String expected) {
        boolean found = at(expected);
        if (found) {
            advance();
        }
        return found;
    }

    private void expect(String expected) {
        if (!accept(expected)) {
            throw syntaxError();
        }
    }

    private DatabaseException syntaxError() {
        String near = token.group().strip();
        return new DatabaseException(
                SqlState.SYNTAX_ERROR,
                "syntax error at " + (near.isEmpty() ? "end of input" : "or near \"" + near + "\""));
    }
}
