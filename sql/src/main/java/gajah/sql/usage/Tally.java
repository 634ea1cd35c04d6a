package gajah.sql.usage;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;

/** The counts of one session, or of those that have ended, in one database. */
public final class Tally {
    /** Stands for a relation's OID in the counts of the database itself, which include those of dropped relations. */
    static final int DATABASE = 0;

    private static final int FEWEST_TO_TIDY = 1024;

    final int databaseOid;
    final Map<Integer, Counts> byOid = new ConcurrentHashMap<>();
    private final Counts database = new Counts();
    private int tidyAtSize = FEWEST_TO_TIDY;

    Tally(int databaseOid) {
        this.databaseOid = databaseOid;
        byOid.put(DATABASE, database);
    }

    public Counts database() {
        return database;
    }

    /** Whoever counts keeps the result, and so looks it up once. From any thread. */
    public Counts of(int relationOid) {
        Counts counts = byOid.get(relationOid);
        if (counts == null) {
            byOid.putIfAbsent(relationOid, new Counts());
            counts = Objects.requireNonNull(byOid.get(relationOid));
        }
        return counts;
    }

    public boolean needsTidying() {
        return byOid.size() >= tidyAtSize;
    }

    /** Forgets the relations that are gone. */
    public void tidy(IntPredicate exists) {
        for (Map.Entry<Integer, Counts> entry : List.copyOf(byOid.entrySet())) {
            if (entry.getKey() != DATABASE && !exists.test(entry.getKey())) {
                byOid.remove(entry.getKey());
                database.addAll(entry.getValue(), 1);
            }
        }
        tidyAtSize = Math.max(FEWEST_TO_TIDY, 2 * byOid.size());
    }

    void addAll(Tally other) {
        other.byOid.forEach((oid, counts) -> of(oid).addAll(counts, 1));
    }

    /** Of the database and all its relations. */
    public Counts total() {
        Counts total = new Counts();
        byOid.values().forEach(counts -> total.addAll(counts, 1));
        return total;
    }
}
