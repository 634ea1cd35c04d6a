package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The file that marks a directory as Gajah's, and names the version of everything stored in it. */
public final class DataFormat {
    /** The one thing that a new volume may already hold. It is not ours to read. */
    public static final String LOST_AND_FOUND = "lost+found";

    public static final String FILE = "GAJAH_VERSION";
    /** What the first start may need already. */
    private static final List<String> PUT_THERE_BY_USERS =
            List.of("postgresql.conf", "pg_hba.conf", "server.crt", "server.key");

    private static final String VERSION = "2";

    private DataFormat() {}

    /** Fails with 55000 unless the directory is empty or in this format. Writes nothing. */
    public static void check(FileSystem files) {
        if (files.exists(FILE)) {
            checkVersion(files);
            return;
        }
        for (String name : files.list("")) {
            if (!isLeftByFirstOpen(name) && !name.equals(LOST_AND_FOUND) && !PUT_THERE_BY_USERS.contains(name)) {
                throw new DatabaseException(
                                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                                "directory \"" + files + "\" is not empty and is not a Gajah data directory")
                        .detail("It contains \"" + name + "\", and no " + FILE + " file.")
                        .hint("Name an empty or new directory.");
            }
        }
    }

    private static boolean isLeftByFirstOpen(String name) {
        return name.startsWith(FileSystem.LOCK_FILE) || name.equals(FILE + FileSystem.DRAFT_SUFFIX);
    }

    private static void checkVersion(FileSystem files) {
        byte[] text = new byte[16];
        String version;
        try (RandomFile file = files.open(FILE)) {
            version = new String(text, 0, file.read(0, text, 0, text.length), StandardCharsets.UTF_8).strip();
        }
        if (!version.equals(VERSION)) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "data directory \"" + files + "\" has format version \"" + version
                            + "\", but this Gajah reads only version " + VERSION);
        }
    }

    public static boolean isClaimed(FileSystem files) {
        return files.exists(FILE);
    }

    /** Checks the directory, and marks it if it is new. */
    public static void claim(FileSystem files) {
        check(files);
        if (!files.exists(FILE)) {
            VerifiedFiles.replace(files, FILE, (VERSION + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
