package gajah.storage.file;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Small files that are replaced whole: the content, then its CRC32C. */
public final class VerifiedFiles {
    private VerifiedFiles() {}

    public static byte[] seal(byte[] content) {
        byte[] sealed = Arrays.copyOf(content, content.length + Integer.BYTES);
        Bytes.putInt(sealed, content.length, checksum(content, content.length));
        return sealed;
    }

    /** Stores exactly these bytes: after a crash the file has them or what it had before. */
    public static void replace(FileSystem files, String path, byte[] bytes) {
        String draft = path + FileSystem.DRAFT_SUFFIX;
        try (RandomFile file = files.open(draft)) {
            file.truncate(0);
            file.write(0, bytes, 0, bytes.length);
            file.sync();
        }
        files.rename(draft, path);
        files.syncDirectory(FileSystem.directoryOf(path));
    }

    static byte[] read(FileSystem files, String path) {
        if (!files.exists(path)) {
            throw new DatabaseException(SqlState.UNDEFINED_FILE, "file \"" + path + "\" does not exist");
        }
        try (RandomFile file = files.open(path)) {
            long size = file.size();
            if (size >= Integer.BYTES && size <= ByteSink.MAX_LENGTH) {
                byte[] sealed = new byte[(int) size];
                int length = sealed.length - Integer.BYTES;
                if (file.read(0, sealed, 0, sealed.length) == size
                        && Bytes.getInt(sealed, length) == checksum(sealed, length)) {
                    return Arrays.copyOf(sealed, length);
                }
            }
        }
        throw new DatabaseException(SqlState.DATA_CORRUPTED, "file \"" + path + "\" has an incorrect checksum");
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        // Inverted, so that a file of zeros is not valid.
        return ~(int) crc.getValue();
    }
}
