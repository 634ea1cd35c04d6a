package gajah.decoding.slot;

import gajah.decoding.output.Messages;
import gajah.decoding.output.OutputPlugin;
import gajah.decoding.reorder.Decoder;
import gajah.decoding.reorder.ResumePoint;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;

/** One session's use of a slot: it decodes from the slot's position into batches of messages. */
public final class SlotReader implements AutoCloseable {
    /** Opens the plugin, once the slot is acquired. */
    public interface Opener {
        OutputPlugin open(Slot slot, Messages out);
    }

    private static final int STEPS_BETWEEN_CHECKS = 1024;

    final Slots slots;
    final Slot slot;
    final Decoder decoder;

    private final Context context;
    private final Messages messages = new Messages();
    private boolean closed;

    /** Leaves out the commits up to the start, or up to the slot's position if that is later. */
    public SlotReader(Slots slots, Context context, String name, long startLsn, Opener opener) {
        this.slots = slots;
        this.context = context;
        slot = slots.acquire(name, context);
        try {
            Slots.requireDatabase(context, slot);
            slot.requireWhole();
            OutputPlugin plugin = opener.open(slot, messages);
            ResumePoint from = slot.point().confirming(startLsn);
            if (plugin.asksForTwoPhase()) {
                slot.update(old -> old.withTwoPhase(true, from.confirmedLsn()));
                slot.save();
            }
            boolean immediate = context.settings()
                    .text(Setting.DEBUG_LOGICAL_REPLICATION_STREAMING)
                    .equals("immediate");
            decoder = new Decoder(
                    context.instance().storage(),
                    from,
                    slot.state().twoPhaseLsn(),
                    plugin,
                    immediate ? 1 : context.settings().bytes(Setting.LOGICAL_DECODING_WORK_MEM));
        } catch (RuntimeException | Error e) {
            slots.release(slot);
            throw e;
        }
    }

    public Slot slot() {
        return slot;
    }

    public Messages messages() {
        return messages;
    }

    /**
     * Replaces the batch, with one that may be empty. Returns false once it has reached the limit, which must be
     * flushed, or the first boundary with that many messages.
     */
    public boolean decode(long limitLsn, long wantedMessages) {
        context.checkInterrupt();
        messages.clear();
        for (int steps = 0; steps < STEPS_BETWEEN_CHECKS && !messages.isFull(); steps++) {
            if ((messages.count() >= wantedMessages && decoder.isAtBoundary()) || !decoder.step(limitLsn)) {
                return false;
            }
        }
        return true;
    }

    /** Moves the slot, durably, past all that was decoded. Only once {@link #decode} has returned false. */
    public void confirmAll() {
        if (slot.advance(decoder.resumePoint())) {
            slot.save();
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try (decoder) {
                slots.count(slot, decoder.counters());
            } finally {
                slots.release(slot);
            }
        }
    }
}
