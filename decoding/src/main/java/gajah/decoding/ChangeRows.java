package gajah.decoding;

import gajah.decoding.output.Messages;
import gajah.decoding.slot.SlotReader;
import gajah.sql.routine.RowSource;
import gajah.sql.type.Values;

/** A slot's messages as rows, decoded as they are asked for. A consuming read moves the slot after its last row. */
final class ChangeRows implements RowSource {
    private final SlotReader reader;
    private final Messages messages;
    private final long limitLsn;
    private final boolean binary;
    private final boolean consume;

    private long rowsLeft;
    private int next;
    private boolean exhausted;
    private boolean finished;

    /** Takes over the reader. Stops at the first boundary at or past either limit. */
    ChangeRows(SlotReader reader, long limitLsn, long rows, boolean binary, boolean consume) {
        this.reader = reader;
        this.messages = reader.messages();
        this.limitLsn = limitLsn;
        this.rowsLeft = rows;
        this.binary = binary;
        this.consume = consume;
    }

    @Override
    public boolean next(Values out, int firstSlot) {
        if (next == messages.count() && !refill()) {
            return false;
        }
        out.setLong(firstSlot, messages.lsn(next));
        out.setLong(firstSlot + 1, messages.xid(next));
        out.setObject(firstSlot + 2, messages.copy(next++));
        return true;
    }

    /** Replaces the batch; false, having released the slot, if there is no other. */
    boolean refill() {
        rowsLeft -= messages.count();
        messages.clear();
        next = 0;
        while (messages.count() == 0 && !exhausted) {
            exhausted = !reader.decode(limitLsn, rowsLeft);
        }
        if (!binary) {
            messages.requireText();
        }
        if (messages.count() == 0 && !finished) {
            if (consume) {
                reader.confirmAll();
            }
            close();
        }
        return messages.count() > 0;
    }

    @Override
    public void close() {
        finished = true;
        reader.close();
    }
}
