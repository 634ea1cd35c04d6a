package gajah.storage.lock;

import java.util.function.BooleanSupplier;

/** One blocked session: a node of the waits-for graph. As a condition, it holds once the wait is over. */
abstract sealed class Wait implements BooleanSupplier {
    final LockOwner owner;
    final long startMillis = System.currentTimeMillis();
    volatile boolean over;

    private Wait(LockOwner owner) {
        this.owner = owner;
    }

    @Override
    public final boolean getAsBoolean() {
        return over;
    }

    final void end() {
        over = true;
        owner.waiter().wake();
    }

    abstract String describe();

    abstract WaitEvent event();

    /** A place in a lock's queue. It is over once granted or withdrawn. */
    static final class ForLock extends Wait {
        final Hold hold;
        final LockMode mode;
        final SharedLock lock;

        /** Set to break a cycle that only the queue's order had caused. */
        boolean skipsQueue;

        ForLock(Hold hold, LockMode mode, SharedLock lock) {
            super(hold.owner);
            this.hold = hold;
            this.mode = mode;
            this.lock = lock;
        }

        @Override
        String describe() {
            return mode.label() + " on " + hold.tag.describe();
        }

        @Override
        WaitEvent event() {
            return switch (hold.space) {
                case RELATION -> WaitEvent.RELATION;
                case OBJECT, SHARED_OBJECT, NAME -> WaitEvent.OBJECT;
                case ADVISORY, ADVISORY_PAIR -> WaitEvent.ADVISORY;
                case ROW -> WaitEvent.TUPLE;
            };
        }
    }

    /** A wait until the holder next commits, aborts or rolls a level back. The id is 0 for a virtual transaction. */
    static final class ForTransaction extends Wait {
        final LockOwner holder;
        final long xid;

        ForTransaction(LockOwner owner, LockOwner holder, long xid) {
            super(owner);
            this.holder = holder;
            this.xid = xid;
        }

        @Override
        String describe() {
            return LockMode.SHARE.label()
                    + (xid == 0
                            ? " on virtual transaction " + holder.virtualId()
                            : " on transaction " + (xid & 0xFFFF_FFFFL));
        }

        @Override
        WaitEvent event() {
            return xid == 0 ? WaitEvent.VIRTUAL_TRANSACTION : WaitEvent.TRANSACTION;
        }
    }
}
