package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Stamp;
import gajah.storage.transaction.Transaction;

/** A private, reusable copy of one row version. */
public final class RowBuffer {
    public final ByteSink payload = new ByteSink(128);
    public long address;
    public long xmin;
    public long xmax;

    private long creator;
    private int creatorCommand;
    private int deleterCommand;

    /** The last command that wrote to the version, counted from 0 in its transaction. */
    public int lastCommand() {
        return Math.max(0, (xmax == 0 ? creatorCommand : deleterCommand) - 1);
    }

    public boolean isWrittenBy(Transaction transaction) {
        return transaction.owns(creator);
    }

    /** Whether the view sees the write that made this version; it may also see one that ended it. */
    public boolean isCreationVisibleTo(ReadView view) {
        return view.seesWrite(creator, creatorCommand);
    }

    /** The slot's entry must be a true one; the page may have changed since. */
    void copy(byte[] page, int entry, long versionAddress) {
        int at = HeapPage.offset(entry);
        address = versionAddress;
        creator = HeapPage.creator(page, at);
        creatorCommand = HeapPage.creatorCommand(page, at);
        deleterCommand = HeapPage.deleterCommand(page, at);
        xmin = Stamp.id(creator);
        xmax = Stamp.id(HeapPage.deleter(page, at));
        payload.clear();
        payload.put(page, at + HeapPage.VERSION_HEADER_BYTES, HeapPage.payloadLength(entry));
    }
}
