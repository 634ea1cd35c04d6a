package gajah.sql.table;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.type.RangeType;
import gajah.sql.type.Ranges;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.ReadView;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;

/**
 * Looks in an exclusion constraint's B+tree for a row that conflicts with one row, the subject. For one thread.
 *
 * <p>The keys that are compared by equality come first, and narrow the search. If one range compared by overlap is
 * all that remains, the rows that passed are disjoint and in order, so only the subject's neighbours are looked at.
 * With any other operators, all rows with the same equality keys are.
 */
final class ExclusionSearch {
    private final Context context;
    private final Table table;
    private final Index index;
    private final Heap heap;
    private final BTree tree;
    private final BTree.Cursor cursor;
    private final RowKeys subject;
    private final RowKeys candidate;
    private final int equalKeys;
    private final int otherKeys;
    private final boolean ordered;

    /** Compares the other keys: each has the subject's value in one slot, and the candidate's in the next. */
    private final Program conflicts;

    private final Frame frame;

    private final ByteSink key = new ByteSink();
    private final ByteSink prefix = new ByteSink();
    private final ByteSink candidateKey = new ByteSink();
    private final RowBuffer row = new RowBuffer();

    ExclusionSearch(Context context, Table table, Index index) {
        this.context = context;
        this.table = table;
        this.index = index;
        heap = context.instance().storage().heap(table.fileId());
        tree = context.instance().storage().btree(index.fileId());
        cursor = tree.cursor();
        subject = new RowKeys(context, table, index);
        candidate = new RowKeys(context, table, index);

        List<String> operators = Objects.requireNonNull(index.exclusion()).operators();
        equalKeys = operators.lastIndexOf("=") + 1;
        otherKeys = operators.size() - equalKeys;
        ordered = otherKeys == 1
                && operators.getLast().equals("&&")
                && index.keys().getLast().type(table).baseType() instanceof RangeType;
        FrameLayout layout = new FrameLayout();
        layout.allocate(2 * otherKeys);
        ProgramBuilder builder =
                new ProgramBuilder(layout, expr -> expr instanceof Expr.Parameter value ? value.index() : -1);
        for (int n = 0; n < otherKeys; n++) {
            Type type = index.keys().get(equalKeys + n).type(table);
            builder.require(Analyzer.operation(context, operators.get(equalKeys + n), type, 2 * n));
        }
        conflicts = builder.build();
        frame = layout.newFrame(context);
    }

    void refresh() {
        subject.refresh();
        candidate.refresh();
    }

    /** The row must have an entry with no NULL. */
    void setSubject(Values values, int[] slots) {
        subject.load(values, slots);
        loadSubject();
    }

    void setSubject(byte[] stored, int offset) {
        subject.load(stored, offset);
        loadSubject();
    }

    private void loadSubject() {
        key.clear();
        subject.appendLoaded(key);
        prefix.clear();
        for (int n = 0; n < equalKeys; n++) {
            Index.Key part = index.keys().get(n);
            IndexKeys.append(part, part.type(table), subject.keyValues(), subject.keySlot(n), prefix);
        }
        for (int n = 0; n < otherKeys; n++) {
            frame.copy(2 * n, subject.keyValues(), subject.keySlot(equalKeys + n));
        }
        if (index.isTemporal() && ((Ranges) frame.object(0)).isEmpty()) {
            String column = table.columns().get(index.keys().getLast().column()).name();
            throw RowErrors.about(
                    context,
                    table,
                    SqlState.CHECK_VIOLATION,
                    "empty WITHOUT OVERLAPS value found in column \"" + column + "\" in relation \"" + table.name()
                            + "\"");
        }
    }

    /** Held from a search until the subject's entry is in. All rows that could conflict with it share it. */
    Object monitor() {
        return tree.keyMonitor(prefix.array(), 0, prefix.length());
    }

    /** The root of a conflicting row that is live or in doubt, and that the predicate accepts. */
    long find(ReadView view, long ownRoot, LongPredicate inTheWay) {
        if (!ordered) {
            cursor.seek(prefix, true, prefix, true, false);
            return scan(view, ownRoot, inTheWay, false);
        }
        if (((Ranges) frame.object(0)).isEmpty()) {
            return RowAddress.NONE;
        }
        cursor.seek(prefix, true, key, false, true);
        long found = scan(view, ownRoot, inTheWay, true);
        if (found == RowAddress.NONE) {
            cursor.seek(key, true, prefix, true, false);
            found = scan(view, ownRoot, inTheWay, false);
        }
        return found;
    }

    private long scan(ReadView view, long ownRoot, LongPredicate inTheWay, boolean backward) {
        while (cursor.next()) {
            context.checkInterrupt();
            long root = cursor.address();
            Heap.Liveness liveness = root == ownRoot ? Heap.Liveness.DEAD : readCandidate(view);
            if (liveness != Heap.Liveness.LIVE && liveness != Heap.Liveness.IN_DOUBT) {
                continue;
            }
            if (conflicts.run(frame)) {
                if (inTheWay.test(root)) {
                    return root;
                }
            } else if (ordered && (!backward || liveness == Heap.Liveness.LIVE)) {
                // A row that is in doubt may not have been checked yet, so it shields nothing behind it.
                break;
            }
        }
        return RowAddress.NONE;
    }

    /** Of the cursor's entry. A row with a NULL, or one that has taken over a freed slot, counts as dead. */
    private Heap.Liveness readCandidate(ReadView view) {
        Heap.Liveness liveness = heap.readLive(view, cursor.address(), row);
        if (liveness == Heap.Liveness.GONE) {
            cursor.markGone();
        }
        if (liveness != Heap.Liveness.LIVE && liveness != Heap.Liveness.IN_DOUBT) {
            return liveness;
        }
        candidateKey.clear();
        if (candidate.appendOfStored(row.payload.array(), 0, candidateKey) != RowKeys.Entry.CHECKED
                || !isCursorAt(candidateKey)) {
            return Heap.Liveness.DEAD;
        }
        for (int n = 0; n < otherKeys; n++) {
            frame.copy(2 * n + 1, candidate.keyValues(), candidate.keySlot(equalKeys + n));
        }
        return liveness;
    }

    private boolean isCursorAt(ByteSink wanted) {
        byte[] entry = cursor.key();
        return Arrays.equals(entry, 0, entry.length, wanted.array(), 0, wanted.length());
    }

    /** For the subject and the row that was found last. */
    DatabaseException violation() {
        return error("conflicting key value violates", " conflicts with existing k");
    }

    private DatabaseException error(String lead, String connective) {
        return RowErrors.about(
                        context,
                        table,
                        SqlState.EXCLUSION_VIOLATION,
                        lead + " exclusion constraint \"" + index.name() + "\"")
                .with(DatabaseException.Field.CONSTRAINT, index.name())
                .detail(subject.describeLoaded() + connective
                        + candidate.describeLoaded().substring(1) + ".");
    }

    /** Checks every row of a tree that has just been built. */
    void verifyAll(ReadView view) {
        BTree.Cursor all = tree.cursor();
        ByteSink open = new ByteSink(0);
        ByteSink entry = new ByteSink();
        for (all.seek(open, true, open, true, false); all.next(); entry.clear()) {
            if (heap.readLive(view, all.address(), row) == Heap.Liveness.LIVE
                    && subject.appendOfStored(row.payload.array(), 0, entry) == RowKeys.Entry.CHECKED) {
                loadSubject();
                if (find(view, all.address(), root -> true) != RowAddress.NONE) {
                    throw error("could not create", " conflicts with k");
                }
            }
        }
    }

    /**
     * The postponed check of a stored row. If that is gone, the next range stands in, because its own check may have
     * stopped at this one.
     */
    void recheck(ReadView view, byte[] stored, int offset) {
        while (true) {
            setSubject(stored, offset);
            long other;
            synchronized (monitor()) {
                long root = takeSurvivor(view);
                other = root == RowAddress.NONE ? root : find(view, root, any -> true);
            }
            if (other == RowAddress.NONE) {
                return;
            }
            if (heap.liveness(view, other) == Heap.Liveness.LIVE) {
                throw violation();
            }
            heap.awaitOutcome(view, other);
        }
    }

    private long takeSurvivor(ReadView view) {
        cursor.seek(key, true, ordered ? prefix : key, true, false);
        while (cursor.next()) {
            if (readCandidate(view) == Heap.Liveness.LIVE) {
                long root = cursor.address();
                setSubject(row.payload.array(), 0);
                return root;
            }
        }
        return RowAddress.NONE;
    }
}
