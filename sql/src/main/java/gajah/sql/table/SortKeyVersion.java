package gajah.sql.table;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.type.BuiltinCollations;
import gajah.sql.type.Collation;
import gajah.sql.type.codec.Utf8;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The version of ICU4J whose sort keys a data directory's indexes hold. Another version's keys may not find their rows.
 */
public final class SortKeyVersion {
    private static final String FILE = "collation.version";

    private SortKeyVersion() {}

    /** Null until an index is built under a language's collation. */
    public static @Nullable String recorded(Storage storage) {
        return storage.files().exists(FILE) ? Utf8.decode(storage.files().readVerified(FILE)) : null;
    }

    public static void record(Storage storage, String version) {
        synchronized (storage.files()) {
            storage.files().writeAtomically(FILE, Utf8.encode(version));
        }
    }

    public static void noteIndex(Storage storage, Table table, Index index) {
        for (Index.Key key : index.keys()) {
            if (key.type(table).collation() instanceof Collation collation
                    && !collation.ordersByCodePoint()
                    && recorded(storage) == null) {
                record(storage, collation.icu().version());
            }
        }
    }

    /** When the directory is opened. */
    public static void check(Storage storage) {
        if (!(recorded(storage) instanceof String recorded)) {
            return;
        }
        try {
            String actual = Objects.requireNonNull(BuiltinCollations.named("unicode"))
                    .icu()
                    .version();
            if (!actual.equals(recorded)) {
                ServerLog.STORAGE.warn(
                        "indexes hold the sort keys of ICU4J " + recorded + ", but this is version " + actual
                                + "; run REINDEX DATABASE in each database, and then ALTER COLLATION unicode REFRESH VERSION");
            }
        } catch (DatabaseException absent) {
            ServerLog.STORAGE.warn(
                    "indexes hold the sort keys of ICU4J " + recorded + ", which is not on the class path");
        }
    }
}
