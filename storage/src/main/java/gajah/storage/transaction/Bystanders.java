package gajah.storage.transaction;

import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockOwner;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Outwaits other transactions, for schema changes that take no lock against them. Each wait counts as a lock wait. */
public final class Bystanders {
    private Bystanders() {}

    /** Waits for the transactions that now hold a lock on the relation that conflicts with the mode. */
    public static void awaitLockers(Transaction own, int relationId, LockMode mode) {
        Predicate<LockOwner> holds = owner -> owner.holdsConflicting(own.locks().databaseId(), relationId, mode);
        await(own, own.manager().all().stream().map(Transaction::locks).toList(), holds);
        // These include the ones that were prepared meanwhile.
        await(own, own.manager().prepared().ownersByXid().values(), holds);
    }

    /** Waits for the database's transactions that now read with a snapshot whose xmin is not past this one. */
    public static void awaitSnapshots(Transaction own, long xmin) {
        Map<LockOwner, Transaction> others = new HashMap<>();
        for (Transaction other : own.manager().all()) {
            if (other.locks().databaseId() == own.locks().databaseId()
                    && other.locks().sessionId() != 0) {
                others.put(other.locks(), other);
            }
        }
        await(
                own,
                others.keySet(),
                owner -> Objects.requireNonNull(others.get(owner)).oldestSnapshot() instanceof Snapshot oldest
                        && oldest.xmin() <= xmin);
    }

    private static void await(Transaction own, Collection<LockOwner> owners, Predicate<LockOwner> inTheWay) {
        Map<LockOwner, Long> counts =
                new TreeMap<>(Comparator.comparingInt(LockOwner::sessionId).thenComparingInt(System::identityHashCode));
        for (LockOwner owner : owners) {
            // Counted first, so that the transaction which is found in the way is sure to change the count.
            long ended = owner.endedTransactions();
            if (owner != own.locks() && inTheWay.test(owner)) {
                counts.put(owner, ended);
            }
        }
        counts.forEach(
                (owner, ended) -> own.locks().awaitTransaction(owner, 0, () -> owner.endedTransactions() != ended));
    }
}
