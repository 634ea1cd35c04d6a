package gajah.sql.setting;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The text of postgresql.conf and postgresql.auto.conf: a name, an optional equals sign and a value on each line. */
public final class SettingsFile {
    /** A setting as a file has it. The line is counted from 1. */
    public record Entry(String file, int line, String name, String text) {
        /** The same error, saying where its cause is. */
        DatabaseException blame(DatabaseException error) {
            DatabaseException blamed = new DatabaseException(
                    error.code(), error.getMessage() + " in file \"" + file + "\" line " + line, error);
            return error.field(DatabaseException.Field.HINT) instanceof String hint ? blamed.hint(hint) : blamed;
        }
    }

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String file;
    private final int lineNumber;
    private final String line;
    private int at;

    private SettingsFile(String file, int lineNumber, String line) {
        this.file = file;
        this.lineNumber = lineNumber;
        this.line = line;
    }

    /** None if there is no such file. */
    static List<Entry> read(FileSystem files, String name) {
        return files.exists(name) ? parse(name, text(files, name)) : List.of();
    }

    static String text(FileSystem files, String name) {
        try (RandomFile file = files.open(name)) {
            byte[] bytes = new byte[Math.toIntExact(file.size())];
            int length = file.read(0, bytes, 0, bytes.length);
            return new String(bytes, 0, Math.max(0, length), StandardCharsets.UTF_8);
        }
    }

    static List<String> lines(String text) {
        return text.substring(text.indexOf(BYTE_ORDER_MARK) == 0 ? 1 : 0)
                .lines()
                .toList();
    }

    private static List<Entry> parse(String file, String text) {
        List<Entry> entries = new ArrayList<>();
        int number = 0;
        for (String line : lines(text)) {
            SettingsFile reader = new SettingsFile(file, ++number, line);
            if (!reader.atEnd()) {
                entries.add(reader.entry());
            }
        }
        return entries;
    }

    /** A line that reads back as this value, whatever is in it. */
    static String line(String name, String text) {
        return name + " = '"
                + text.replace("\\", "\\\\")
                        .replace("'", "''")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'\n";
    }

    private Entry entry() {
        int comment = line.indexOf('#', line.lastIndexOf('\'') + 1);
        if (line.indexOf('\0') >= 0 || line.lastIndexOf('\uFFFD', comment < 0 ? line.length() : comment) >= 0) {
            throw malformed("the file is not UTF-8; save it in that encoding");
        }
        String name = word();
        if (!atEnd() && line.charAt(at) == '=') {
            at++;
        }
        if (name.isEmpty() || atEnd()) {
            throw malformed("a name and a value are expected");
        }
        String text = line.charAt(at) == '\'' ? quoted() : word();
        if (!atEnd()) {
            throw malformed(
                    text.isEmpty() && line.charAt(at) == '"'
                            ? "a value takes single quotes, not double ones"
                            : "a value that is more than one word needs single quotes");
        }
        Entry entry = new Entry(file, lineNumber, ServerSettings.key(name), text);
        if (List.of("include", "include_dir", "include_if_exists").contains(entry.name())) {
            throw entry.blame(DatabaseException.unsupported("including other files"));
        }
        return entry;
    }

    /** Steps over blanks. */
    private boolean atEnd() {
        while (at < line.length() && isBlank(line.charAt(at))) {
            at++;
        }
        return at == line.length() || line.charAt(at) == '#';
    }

    /** Text copied from a web page has no-break spaces. */
    private static boolean isBlank(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }

    private String word() {
        int start = at;
        while (at < line.length() && !isBlank(line.charAt(at)) && "=#'\"".indexOf(line.charAt(at)) < 0) {
            at++;
        }
        return line.substring(start, at);
    }

    private String quoted() {
        StringBuilder text = new StringBuilder();
        for (at++; at < line.length(); at++) {
            char next = line.charAt(at);
            if (next == '\'' && !line.startsWith("''", at)) {
                at++;
                return text.toString();
            }
            if ((next == '\'' || next == '\\') && ++at < line.length()) {
                int escape = next == '\\' ? "bfnrt".indexOf(line.charAt(at)) : -1;
                next = escape < 0 ? line.charAt(at) : "\b\f\n\r\t".charAt(escape);
            }
            text.append(next);
        }
        throw malformed("a quote is not closed");
    }

    private DatabaseException malformed(String problem) {
        return new DatabaseException(
                SqlState.SYNTAX_ERROR, "syntax error in file \"" + file + "\" line " + lineNumber + ": " + problem);
    }
}
