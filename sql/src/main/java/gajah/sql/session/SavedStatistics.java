package gajah.sql.session;

import gajah.sql.usage.Usage;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import gajah.storage.file.FileSystem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/**
 * Carries the cumulative statistics from a clean shutdown to the next start. That start removes the file, so after a
 * crash they begin at zero. Nothing depends on them, so a failure is only logged.
 */
final class SavedStatistics {
    private static final String FILE = "statistics";

    private SavedStatistics() {}

    static void restore(FileSystem files, Usage usage, StatementStatistics statements) {
        try {
            if (files.exists(FILE)) {
                try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(files.readVerified(FILE)))) {
                    usage.restore(in);
                    statements.restore(in);
                } finally {
                    files.delete(FILE);
                }
            }
        } catch (DatabaseException | IOException e) {
            ServerLog.STORAGE.warn("the statistics begin at zero: " + e.getMessage());
        }
    }

    static void save(FileSystem files, Usage usage, StatementStatistics statements) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            usage.save(out);
            statements.save(out);
            files.writeAtomically(FILE, bytes.toByteArray());
        } catch (DatabaseException | IOException e) {
            ServerLog.STORAGE.warn("the statistics were not saved: " + e.getMessage());
        }
    }
}
