package gajah.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** {@code gajah sql} on a terminal. */
final class Shell implements Copies.Data {
    private static final Set<String> EXIT_WORDS = Set.of("exit", "quit");

    private final Conversation conversation;
    private final LineReader statements;
    private final LineReader dataLines;

    Shell(Conversation conversation, Terminal terminal, Path historyFile) {
        this.conversation = conversation;
        statements = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new StatementParser())
                .completer(new NameCompleter(conversation))
                .history(new DiscreetHistory())
                .variable(LineReader.HISTORY_FILE, isUsable(historyFile) ? historyFile : null)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
        dataLines = LineReaderBuilder.builder()
                .terminal(terminal)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .build();
        Objects.requireNonNull(dataLines.getKeyMaps().get(LineReader.MAIN))
                .bind(new Reference(LineReader.SELF_INSERT), "\t");
        terminal.handle(Terminal.Signal.INT, signal -> conversation.cancel());
    }

    static Terminal openTerminal() throws IOException {
        return TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .graphemeCluster(false)
                .build();
    }

    /** Makes the file, for its owner's eyes only. Where that fails, the history lasts for the session. */
    private static boolean isUsable(Path file) {
        try {
            if (Files.notExists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns when the user quits, and fails if a lost connection cannot be made again. */
    void run() throws IOException, SQLException {
        conversation.printsTags = true;
        ScriptPlayer player = new ScriptPlayer(conversation);
        while (!player.hasQuit()) {
            conversation.out.flush();
            if (conversation.connection().isClosed()) {
                conversation.reconnect();
            }
            try {
                String typed = statements.readLine(prompt());
                String command = EXIT_WORDS.contains(typed.strip())
                        ? "\\q"
                        : typed.strip().equals("help") ? "\\?" : typed;
                player.play(new ScriptText(command), null, this);
            } catch (UserInterruptException e) {
                // Ctrl-C drops what was typed.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    private String prompt() {
        return conversation.database().replace("%", "%%")
                + switch (conversation.state()) {
                    case IDLE -> "=> ";
                    case OPEN -> "=*> ";
                    case FAILED -> "=!> ";
                };
    }

    @Override
    public void beginData() {
        conversation.complain("Type the rows, and then \\. on a line of its own.");
    }

    @Override
    public @Nullable String nextData() {
        try {
            String line = dataLines.readLine(">> ");
            return line.equals("\\.") ? null : line + "\n";
        } catch (EndOfFileException e) {
            return null;
        }
    }

    /** Enter begins a new line until the statement is complete. */
    private final class StatementParser extends DefaultParser {
        StatementParser() {
            setEscapeChars(null);
            setQuoteChars(new char[0]);
        }

        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            boolean isWord = EXIT_WORDS.contains(line.strip()) || line.strip().equals("help");
            if (context == ParseContext.ACCEPT_LINE
                    && !isWord
                    && !ScriptText.isComplete(line, conversation.hasConformingStrings())) {
                throw new EOFError(-1, cursor, "the statement goes on");
            }
            return super.parse(line, cursor, context);
        }

        @Override
        public boolean isDelimiterChar(CharSequence buffer, int at) {
            return Character.isWhitespace(buffer.charAt(at)) || "(),;=<>+".indexOf(buffer.charAt(at)) >= 0;
        }
    }

    /** Keeps passwords out of the history's file. */
    private static final class DiscreetHistory extends DefaultHistory {
        @Override
        public void add(Instant time, String line) {
            if (!line.toLowerCase(Locale.ROOT).contains("password")) {
                super.add(time, line);
            }
        }
    }
}
