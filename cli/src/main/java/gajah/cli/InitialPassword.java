package gajah.cli;

import gajah.sql.session.Engine;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Gives the superuser a random password if it has none, and leaves that in the data directory. */
final class InitialPassword {
    private static final String USER = "postgres";
    private static final String FILE = "password";
    private static final int RANDOM_BYTES = 18;

    private InitialPassword() {}

    static Path file(Path data) {
        return data.resolve(FILE);
    }

    static void ensure(Engine engine) {
        if (engine.hasPassword(USER)) {
            return;
        }
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        String password = HexFormat.of().formatHex(random);
        // The file is durable first: a password that nobody can read would lock everyone out.
        byte[] line = (password + "\n").getBytes(StandardCharsets.UTF_8);
        FileSystem files = engine.storage().files();
        files.delete(FILE);
        try (RandomFile file = files.open(FILE)) {
            file.write(0, line, 0, line.length);
            file.sync();
        }
        files.syncDirectory("");
        engine.run(USER, "set synchronous_commit = on; alter role " + USER + " password '" + password + "'");
    }
}
