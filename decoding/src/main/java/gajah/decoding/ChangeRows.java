package gajah.decoding;

import gajah.decoding.output.Messages;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.reorder.Decoder;
import gajah.decoding.slot.Slot;
import gajah.decoding.slot.Slots;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.setting.Setting;
import gajah.sql.type.Values;

/** A slot's messages as rows, decoded as they are asked for. A consuming read moves the slot after its last row. */
final class ChangeRows implements RowSource {
    /** Enough to make the calls between batches cheap, and few enough to stay in the processor's cache. */
    private static final int BATCH_MESSAGES = 256;

    private static final int BATCH_BYTES = 64 * 1024;
    private static final int STEPS_BETWEEN_CHECKS = 1024;

    private final Context context;
    private final Slots slots;
    private final Slot slot;
    private final Messages messages;
    private final Decoder decoder;
    private final long limitLsn;
    private final boolean consume;
    private long rowsLeft;
    private int next;
    private boolean exhausted;
    private boolean closed;

    /** Takes over an acquired slot. Stops at the first boundary at or past either limit. */
    ChangeRows(
            Context context,
            Slot slot,
            OutputPlugin plugin,
            Messages messages,
            long uptoLsn,
            long uptoRows,
            boolean consume) {
        gajah.storage.Storage storage = context.instance().storage();
        this.context = context;
        this.slots = context.instance().service(Slots.class);
        this.slot = slot;
        this.messages = messages;
        // A commit that is visible without its flush is still one that the caller expects to find.
        storage.flush(storage.insertLsn());
        this.limitLsn = Math.min(uptoLsn, storage.wal().flushedLsn());
        this.rowsLeft = uptoRows;
        this.consume = consume;
        this.decoder =
                new Decoder(storage, slot.point(), plugin, context.settings().bytes(Setting.LOGICAL_DECODING_WORK_MEM));
    }

    @Override
    public boolean next(Values out, int firstSlot) {
        if (next == messages.count() && !refill()) {
            return false;
        }
        out.setLong(firstSlot, messages.lsn(next));
        out.setLong(firstSlot + 1, messages.xid(next) & 0xFFFF_FFFFL);
        out.setObject(firstSlot + 2, messages.copy(next++));
        return true;
    }

    /** Replaces the batch; false, having released the slot, if there is no other. */
    boolean refill() {
        rowsLeft -= messages.count();
        messages.clear();
        next = 0;
        while (messages.count() == 0 && !exhausted) {
            context.checkInterrupt();
            decodeBatch();
        }
        if (messages.count() == 0 && !closed) {
            if (consume) {
                slots.confirm(slot, decoder.resumePoint());
            }
            close();
        }
        return messages.count() > 0;
    }

    long confirmedLsn() {
        return slot.point().confirmedLsn();
    }

    private void decodeBatch() {
        for (int steps = 0; steps < STEPS_BETWEEN_CHECKS; steps++) {
            int count = messages.count();
            if (count >= BATCH_MESSAGES || messages.data().length() >= BATCH_BYTES) {
                return;
            }
            if ((count >= rowsLeft && decoder.isAtBoundary()) || !decoder.step(limitLsn)) {
                exhausted = true;
                return;
            }
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                decoder.close();
            } finally {
                slots.release(slot, decoder.counters());
            }
        }
    }
}
