package gajah.storage.heap;

/** Who created and who deleted a version, and in which commands: what a copy needs to be seen by the same views. */
public final class Lifetime {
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
}
