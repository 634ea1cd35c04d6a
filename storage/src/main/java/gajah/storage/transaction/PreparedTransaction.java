package gajah.storage.transaction;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import gajah.storage.lock.HeldLock;
import gajah.storage.lock.LockManager;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockOwner;
import gajah.storage.lock.LockSpace;
import gajah.storage.serializable.ConflictGraph;
import gajah.storage.serializable.Participant;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A transaction between the two phases of its commit. It belongs to no session. */
public final class PreparedTransaction {
    /** Who prepared it, where, when and under which name. The time is in microseconds since 1970. */
    public record Identity(long xid, String gid, int databaseId, int ownerId, long timeMicros) {}

    final Identity identity;
    final long firstLsn;
    final byte @Nullable [] attachment;
    final List<HeldLock> locks;
    EndActions actions = new EndActions();

    @Nullable
    Participant participant;

    @Nullable
    LockOwner owner;

    /** The end of its PREPARE record; 0 until that is published. */
    volatile long endLsn;

    /** Whether a session is preparing or finishing it. Guarded by the registry. */
    boolean busy;

    // As stored, since the actions and the participant are remade only once recovery is over.
    private List<Long> droppedAtCommit = List.of();
    private List<Long> droppedAtAbort = List.of();
    private List<Integer> tablesRead = List.of();
    private List<Integer> tablesWritten = List.of();

    PreparedTransaction(Identity identity, long firstLsn, byte @Nullable [] attachment, List<HeldLock> locks) {
        this.identity = identity;
        this.firstLsn = firstLsn;
        this.attachment = attachment;
        this.locks = locks;
    }

    public Identity identity() {
        return identity;
    }

    void take(EndActions shared, @Nullable Participant serializable) {
        actions = shared;
        droppedAtCommit = shared.droppedFiles(true);
        droppedAtAbort = shared.droppedFiles(false);
        participant = serializable;
        if (serializable != null) {
            tablesRead = serializable.tables(false);
            tablesWritten = serializable.tables(true);
        }
    }

    List<Long> newFiles() {
        return droppedAtAbort;
    }

    /** Takes its locks, which its session still holds or nobody does. */
    LockOwner lock(LockManager manager) {
        LockOwner holder = manager.newOwner(0, identity.databaseId());
        locks.forEach(holder::adopt);
        owner = holder;
        return holder;
    }

    void revive(LockOwner holder, ConflictGraph graph, LongConsumer dropper) {
        for (long fileId : droppedAtAbort) {
            actions.add(new EndActions.Action(new FileDrop(fileId, dropper), false, true));
        }
        for (long fileId : droppedAtCommit) {
            actions.add(new EndActions.Action(new FileDrop(fileId, dropper), true, true));
        }
        if (!tablesRead.isEmpty() || !tablesWritten.isEmpty()) {
            participant = graph.restore(holder, identity.xid(), tablesRead, tablesWritten);
        }
    }

    /** The fields in the order below. Arrays and lists follow their u32 length; no attachment has length 0. */
    void writeTo(ByteSink out) {
        out.putLong(identity.xid());
        putBytes(out, identity.gid().getBytes(StandardCharsets.UTF_8));
        out.putInt(identity.databaseId()).putInt(identity.ownerId()).putLong(identity.timeMicros());
        putBytes(out.putLong(firstLsn), attachment == null ? Bytes.EMPTY : attachment);
        out.putInt(locks.size());
        for (HeldLock lock : locks) {
            out.put(lock.space().ordinal()).putLong(lock.key()).put(lock.mode().ordinal());
        }
        for (List<? extends Number> ids : List.of(droppedAtCommit, droppedAtAbort, tablesRead, tablesWritten)) {
            out.putInt(ids.size());
            ids.forEach(id -> out.putLong(id.longValue()));
        }
    }

    static PreparedTransaction read(ByteBuffer in) {
        Identity identity = new Identity(
                in.getLong(), new String(getBytes(in), StandardCharsets.UTF_8), in.getInt(), in.getInt(), in.getLong());
        long firstLsn = in.getLong();
        byte[] attachment = getBytes(in);
        List<HeldLock> locks = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            locks.add(new HeldLock(LockSpace.values()[in.get()], in.getLong(), LockMode.values()[in.get()]));
        }
        PreparedTransaction read =
                new PreparedTransaction(identity, firstLsn, attachment.length == 0 ? null : attachment, locks);
        read.droppedAtCommit = getIds(in);
        read.droppedAtAbort = getIds(in);
        read.tablesRead = getIds(in).stream().map(Long::intValue).toList();
        read.tablesWritten = getIds(in).stream().map(Long::intValue).toList();
        return read;
    }

    static ByteBuffer reader(byte[] bytes, int start, int end) {
        return ByteBuffer.wrap(bytes, start, end - start).order(ByteOrder.LITTLE_ENDIAN);
    }

    static void putBytes(ByteSink out, byte[] bytes) {
        out.putInt(bytes.length).put(bytes);
    }

    static byte[] getBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    private static List<Long> getIds(ByteBuffer in) {
        List<Long> ids = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            ids.add(in.getLong());
        }
        return ids;
    }
}
