package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;

/** Who created and who deleted a version, and in which commands: what a copy needs to be seen by the same views. */
public final class Lifetime {
    public static final int BYTES = 24;

    final long creator;
    final int creatorCommand;
    final long deleter;
    final int deleterCommand;

    Lifetime(long creator, int creatorCommand, long deleter, int deleterCommand) {
        this.creator = creator;
        this.creatorCommand = creatorCommand;
        this.deleter = deleter;
        this.deleterCommand = deleterCommand;
    }

    /** Reads what {@link #writeTo} wrote. */
    public static Lifetime read(byte[] bytes, int offset) {
        return new Lifetime(
                Bytes.getLong(bytes, offset),
                Bytes.getInt(bytes, offset + 8),
                Bytes.getLong(bytes, offset + 12),
                Bytes.getInt(bytes, offset + 20));
    }

    /** For a sort; {@link #BYTES} long. */
    public void writeTo(ByteSink out) {
        out.putLong(creator).putInt(creatorCommand).putLong(deleter).putInt(deleterCommand);
    }
}
