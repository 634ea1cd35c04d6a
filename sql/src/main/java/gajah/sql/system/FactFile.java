package gajah.sql.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Reads the tables of PostgreSQL's names and OIDs that lie beside this package's classes. */
final class FactFile {
    private FactFile() {}

    /** The words of each line but the first, which names the columns. */
    static List<String[]> read(String name) {
        try (InputStream in = Objects.requireNonNull(FactFile.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> line.split(" ", -1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
