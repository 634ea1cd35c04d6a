package gajah.streams;

import java.nio.file.Files;
import java.nio.file.Path;

/** The tests run the files that users are shown. */
final class Examples {
    private Examples() {}

    static Path path(String name) {
        Path fromRoot = Path.of("examples", "streams", name);
        return (Files.exists(fromRoot) ? fromRoot : Path.of("..").resolve(fromRoot)).toAbsolutePath();
    }
}
