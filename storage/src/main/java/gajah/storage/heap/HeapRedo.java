package gajah.storage.heap;

import gajah.storage.buffer.Redo;
import gajah.storage.transaction.Stamp;
import gajah.storage.wal.WalRecord;
import org.jspecify.annotations.Nullable;

/** Replays the heap's records. */
public final class HeapRedo implements Redo {
    private final RowRecord rows = new RowRecord();

    @Override
    public void redo(WalRecord record, byte[] @Nullable [] pages) {
        if (pages == null) {
            return;
        }
        if (RowRecord.isRowChange(record.kind())) {
            redoRows(record, pages[0], pages[record.pageCount() - 1]);
        } else if (pages[0] != null && record.kind() == RowRecord.COPY) {
            VersionCopier.apply(pages[0], record.bytes(), record.payloadOffset(), record.payloadEnd());
        } else if (pages[0] != null) {
            PageEdits.apply(pages[0], record.bytes(), record.payloadOffset(), record.payloadEnd());
        }
    }

    private void redoRows(WalRecord record, byte @Nullable [] oldPage, byte @Nullable [] newPage) {
        long stamp = Stamp.of(record.topXid(), record.ownXid());
        long next = RowAddress.NONE;
        rows.wrap(record);
        while (rows.nextRow()) {
            int slot = rows.rowSlot();
            next = RowAddress.of(record.pageNumber(record.pageCount() - 1), slot);
            if (newPage != null) {
                byte[] bytes = record.bytes();
                HeapPage.add(
                        newPage,
                        slot,
                        rows.rowFlags(),
                        stamp,
                        rows.command(),
                        bytes,
                        rows.rowOffset(),
                        rows.rowLength());
            }
        }
        if (record.kind() != RowRecord.INSERT && oldPage != null) {
            HeapPage.setDeleter(oldPage, rows.oldSlot(), stamp, rows.command(), Link.of(next, rows.oldFlags()));
        }
    }
}
