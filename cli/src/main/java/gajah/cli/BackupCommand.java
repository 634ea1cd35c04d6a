package gajah.cli;

import gajah.storage.file.DiskFileSystem;
import gajah.storage.recovery.Backup;
import gajah.storage.recovery.BackupWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        header = "Copy a running database to a new data directory.",
        description =
                "Writers go on meanwhile. The copy has every database as of one moment, and no replication slots. It is its own restore: open it as any data directory.",
        footer = {"  gajah backup --port 5432 /backups/monday", "  gajah check --data /backups/monday"})
final class BackupCommand implements Callable<Integer> {
    private static final int PIECES_PER_FETCH = 16;

    @Mixin
    ConnectionOptions source = new ConnectionOptions();

    @Parameters(paramLabel = "TARGET", description = "A new or empty directory on this machine.")
    Path target = Path.of("");

    @Override
    public Integer call() throws SQLException {
        Properties binary = new Properties();
        binary.setProperty("prepareThreshold", "-1");
        long bytes;
        try (ConnectionOptions opened = source;
                Connection connection = opened.connect("gajah backup", null, binary);
                DiskFileSystem files = new DiskFileSystem(target);
                BackupWriter copy = new BackupWriter(files)) {
            bytes = copy(connection, copy);
        }
        System.out.println("Copied " + Progress.size(bytes) + " to " + target);
        return 0;
    }

    private static long copy(Connection connection, BackupWriter copy) throws SQLException {
        // The driver fetches rows a few at a time only inside a transaction.
        connection.setAutoCommit(false);
        Queries.liftTimeouts(connection);
        long bytes = 0;
        try (PreparedStatement query = connection.prepareStatement("select * from pg_catalog.gajah_backup()");
                Progress progress = new Progress("Copying")) {
            query.setFetchSize(PIECES_PER_FETCH);
            ResultSet pieces = query.executeQuery();
            while (pieces.next()) {
                Backup.Piece piece =
                        new Backup.Piece(pieces.getString("path"), pieces.getLong("start"), pieces.getBytes("content"));
                copy.write(piece);
                bytes += piece.bytes().length;
                progress.show(bytes, pieces.getLong("total"));
            }
        }
        if (!copy.isWhole()) {
            throw new Failure(Failure.FAILED, "the copy broke off, and cannot be opened");
        }
        return bytes;
    }
}
