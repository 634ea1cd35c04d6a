package gajah.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        header = "Run SQL: a shell on a terminal, or else a script.",
        description =
                "The database is in memory, unless --data names a directory (made if new), or --host, --port or --server a server. A script stops at its first error.",
        footer = {
            "  gajah sql",
            "  gajah sql --data shop -f schema.sql",
            "  gajah sql --port 5432 --format csv -c 'select * from orders'"
        })
final class SqlCommand implements Callable<Integer> {
    /** With neither, the SQL comes from standard input. */
    static final class Source {
        @Option(names = "-c", paramLabel = "SQL", description = "The statements to run.")
        @Nullable
        String text;

        @Option(names = "-f", paramLabel = "FILE", description = "A UTF-8 script to run (default: standard input).")
        @Nullable
        Path file;
    }

    @Mixin
    ConnectionOptions database = new ConnectionOptions();

    /** PGHOST alone does not do this, lest a script that was meant for a scratch database reach a real one. */
    @Option(names = "--server", description = "Use the server that the PG* variables name.")
    boolean server;

    @ArgGroup
    Source source = new Source();

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "aligned (the default), expanded, plain, csv or json.")
    OutputFormat format = OutputFormat.ALIGNED;

    @Override
    public Integer call() throws IOException, SQLException {
        if (source.file != null && Files.notExists(source.file)) {
            throw new NoSuchFileException(source.file.toString());
        }
        PrintStream out = new PrintStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, StandardCharsets.UTF_8);
        PrintStream err = new PrintStream(System.err, true, StandardCharsets.UTF_8);
        boolean embedded = database.data != null || !(server || database.namesServer());
        if (embedded) {
            database.openOrCreate();
        }
        try (ConnectionOptions opened = database;
                Conversation conversation = new Conversation(opened, out, err)) {
            conversation.format = format;
            if (!embedded) {
                // A server would go on with the statement of a process that was killed.
                Runtime.getRuntime().addShutdownHook(new Thread(conversation::cancel));
            }
            return converse(conversation, embedded && database.data == null)
                    ? 0
                    : conversation.connection().isClosed() ? Failure.UNAVAILABLE : Failure.FAILED;
        }
    }

    private boolean converse(Conversation conversation, boolean inMemory) throws IOException, SQLException {
        if (source.file != null) {
            return new ScriptPlayer(conversation).play(source.file);
        }
        if (source.text != null || Main.console() == null) {
            ScriptText input = new ScriptText(System.in);
            ScriptText script = source.text == null ? input : new ScriptText(source.text);
            return new ScriptPlayer(conversation).play(script, "", input);
        }
        conversation.out.println(Main.version() + (inMemory ? ", in memory: nothing is kept" : "")
                + ". Type \\? for help, \\q to quit.");
        try (Terminal terminal = Shell.openTerminal()) {
            new Shell(conversation, terminal, Path.of(System.getProperty("user.home"), ".gajah_history")).run();
        }
        return true;
    }
}
