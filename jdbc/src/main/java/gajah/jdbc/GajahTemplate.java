package gajah.jdbc;

import gajah.server.EngineImage;
import gajah.storage.error.DatabaseException;
import java.sql.SQLException;
import java.util.Map;

/**
 * An in-memory database that was migrated once and can no longer change, from which copies are made. It holds nothing
 * but memory, so it needs no closing, and any number of threads may copy it at once.
 */
public final class GajahTemplate {
    private final EngineImage image;

    private GajahTemplate(EngineImage image) {
        this.image = image;
    }

    public static GajahTemplate of(Migration migration) throws SQLException {
        return of(Map.of(), migration);
    }

    /** The copies have the settings too. What the migration leaves uncommitted is rolled back. */
    public static GajahTemplate of(Map<String, String> settings, Migration migration) throws SQLException {
        try {
            Preloader.startOnce();
            EngineImage image = new EngineImage(settings);
            try (Gajah original = new Gajah(image.openOriginal())) {
                migrate(original, migration);
            }
            return new GajahTemplate(image);
        } catch (DatabaseException e) {
            throw Gajah.translate(e);
        }
    }

    private static void migrate(Gajah database, Migration migration) throws SQLException {
        try {
            migration.run(database.dataSource());
        } catch (SQLException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new SQLException("the migration failed: " + e, e);
        }
    }

    /** A database of its own, with the template's databases, roles, rows and sequence values. */
    public Gajah copy() throws SQLException {
        try {
            return new Gajah(image.openCopy());
        } catch (DatabaseException e) {
            throw Gajah.translate(e);
        }
    }
}
