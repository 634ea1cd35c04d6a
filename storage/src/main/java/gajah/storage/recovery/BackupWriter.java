package gajah.storage.recovery;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.DataFormat;
import gajah.storage.file.FileSystem;
import gajah.storage.file.RandomFile;
import gajah.storage.file.VerifiedFiles;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Stores the pieces of a {@link Backup} in an empty directory. The copy is durable once it is whole. */
public final class BackupWriter implements AutoCloseable {
    private final FileSystem target;
    private final Set<String> directories = new TreeSet<>();
    private String openPath = "";
    private @Nullable RandomFile open;
    private boolean whole;

    /** The file system stays the caller's to close. */
    public BackupWriter(FileSystem target) {
        this.target = target;
        if (DataFormat.isClaimed(target)) {
            throw new DatabaseException(
                            SqlState.DUPLICATE_FILE, "directory \"" + target + "\" already holds a database")
                    .hint("Name an empty or new directory.");
        }
    }

    public void write(Backup.Piece piece) {
        if (piece.path().equals(ControlFile.PATH)) {
            finishFile();
            directories.forEach(target::syncDirectory);
            VerifiedFiles.replace(target, piece.path(), piece.bytes());
            whole = true;
            return;
        }
        RandomFile file = open;
        if (file == null || !piece.path().equals(openPath)) {
            finishFile();
            file = target.open(piece.path());
            open = file;
            openPath = piece.path();
            directories.add(FileSystem.directoryOf(openPath));
        }
        file.write(piece.position(), piece.bytes(), 0, piece.bytes().length);
    }

    public boolean isWhole() {
        return whole;
    }

    private void finishFile() {
        if (open != null) {
            open.sync();
        }
        close();
    }

    @Override
    public void close() {
        RandomFile file = open;
        open = null;
        if (file != null) {
            file.close();
        }
    }
}
