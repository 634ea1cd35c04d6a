package gajah.cli;

import gajah.jdbc.Gajah;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sql", description = "Run SQL on an embedded database. Stops at the first error.")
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

    @Option(names = "--data", paramLabel = "DIR", description = "The data directory, made if new (default: in memory).")
    @Nullable
    Path data;

    @ArgGroup
    Source source = new Source();

    @Override
    public Integer call() throws IOException, SQLException {
        String script = source.text != null ? source.text : read(source.file);
        Properties properties = new Properties();
        properties.setProperty("preferQueryMode", "simple");
        properties.setProperty("ApplicationName", "gajah sql");
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        PrintStream err = new PrintStream(System.err, true, StandardCharsets.UTF_8);
        try (Gajah database = data == null ? Gajah.inMemory() : Gajah.open(data);
                Connection connection = database.connect(properties)) {
            return new ScriptPlayer(connection, script, out, err).play() ? 0 : 1;
        }
    }

    private static String read(@Nullable Path file) throws IOException {
        byte[] bytes = file == null ? System.in.readAllBytes() : Files.readAllBytes(file);
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            if (text.indexOf('\0') >= 0) {
                throw new DatabaseException(
                        SqlState.CHARACTER_NOT_IN_REPERTOIRE, "the script has a zero byte, which SQL does not allow");
            }
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new DatabaseException(
                    SqlState.CHARACTER_NOT_IN_REPERTOIRE, "the script is not UTF-8; save it in that encoding", e);
        }
    }
}
