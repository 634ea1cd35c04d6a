package gajah.cli;

import java.io.BufferedOutputStream;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
                "The database is in memory, unless --data names a directory (made if new), or --host, --port, --server or a URI a server. A script stops at its first error.",
        footer = {
            "  gajah sql",
            "  gajah sql --data shop -f schema.sql",
            "  gajah sql --port 5432 --format csv -c 'select * from orders'"
        })
final class SqlCommand implements Callable<Integer> {
    /** One of the two. */
    static final class Source {
        @Option(
                names = "-c",
                paramLabel = "SQL",
                description = "Statements to run. Several -c and -f run in their order.")
        @Nullable
        String text;

        @Option(
                names = "-f",
                paramLabel = "FILE",
                description = "A UTF-8 script to run; - is standard input, the default.")
        @Nullable
        Path file;

        boolean isStandardInput() {
            return Path.of("-").equals(file);
        }
    }

    @Mixin
    ConnectionOptions database = new ConnectionOptions();

    /** PGHOST alone does not do this, lest a script that was meant for a scratch database reach a real one. */
    @Option(names = "--server", description = "Use the server that the PG* variables name.")
    boolean server;

    /** With none, the SQL comes from standard input. */
    @ArgGroup(multiplicity = "0..*")
    List<Source> sources = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "NAME",
            description = "aligned (the default), expanded, plain, csv or json.")
    OutputFormat format = OutputFormat.ALIGNED;

    @Override
    public Integer call() throws IOException, SQLException {
        for (Source source : sources) {
            if (source.file != null && !source.isStandardInput() && Files.notExists(source.file)) {
                throw new NoSuchFileException(source.file.toString());
            }
        }
        // A console on Windows has a code page of its own. Files and pipes get UTF-8 everywhere.
        Charset charset = File.separatorChar == '\\' && Main.console() instanceof Console console
                ? console.charset()
                : StandardCharsets.UTF_8;
        PrintStream out =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, charset);
        PrintStream err = new PrintStream(System.err, true, charset);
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
        if (!sources.isEmpty() || Main.console() == null) {
            return play(new ScriptPlayer(conversation), new ScriptText(System.in));
        }
        conversation.out.println(Main.version() + (inMemory ? ", in memory: nothing is kept" : "")
                + ". Type \\? for help, \\q to quit.");
        try (Terminal terminal = Shell.openTerminal()) {
            new Shell(conversation, terminal, Path.of(System.getProperty("user.home"), ".gajah_history")).run();
        }
        return true;
    }

    private boolean play(ScriptPlayer player, ScriptText input) throws IOException {
        for (Source source : sources) {
            if (!player.hasQuit() && !play(player, source, input)) {
                return false;
            }
        }
        return !sources.isEmpty() || player.play(input, "", input);
    }

    private static boolean play(ScriptPlayer player, Source source, ScriptText input) throws IOException {
        if (source.text != null) {
            return player.play(new ScriptText(source.text), "", input);
        }
        return source.isStandardInput()
                ? player.play(input, "", input)
                : player.play(Objects.requireNonNull(source.file));
    }
}
