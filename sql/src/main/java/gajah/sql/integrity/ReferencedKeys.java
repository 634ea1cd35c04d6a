package gajah.sql.integrity;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Conversion;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.table.IndexKeys;
import gajah.sql.table.RowErrors;
import gajah.sql.table.RowProgram;
import gajah.sql.type.Collation;
import gajah.sql.type.Ranges;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.RowAddress;
import gajah.storage.heap.RowBuffer;
import gajah.storage.heap.WriteResult;
import gajah.storage.lock.RowLockMode;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns either side's values of a foreign key into a key of the referenced index, in which form they are compared,
 * and looks such keys up. A period is not part of those bytes. The caller has locked both tables.
 */
public final class ReferencedKeys {
    final ForeignKey key;
    final KeyColumns referencing;
    final KeyColumns referenced;

    private final Context context;
    private final ReferencedIndex target;
    private final Index.Key[] indexKeys;

    /** For each column of the index, its place in the constraint. */
    private final int[] places;

    private final Type[] types;

    /** Converts the referencing values, if any of them has keys of another form. */
    private final @Nullable RowProgram conversion;

    /** The values of the last key that was made, in the index's order. */
    private final Values values;

    ReferencedKeys(Context context, ForeignKey key, Table child, Table parent) {
        this.context = context;
        this.key = key;
        referencing = new KeyColumns(context, child, key.columns());
        referenced = new KeyColumns(context, parent, key.referencedColumns());
        Index index = Objects.requireNonNull(parent.index(key.indexOid()));
        target = new ReferencedIndex(context, parent, index.oid());
        values = new Values(index.keys().size());
        indexKeys = index.keys().toArray(new Index.Key[0]);
        places = new int[indexKeys.length];
        types = new Type[indexKeys.length];
        List<Expr> converted = new ArrayList<>();
        boolean converts = false;
        for (int n = 0; n < places.length; n++) {
            places[n] = key.referencedColumns().indexOf(indexKeys[n].column());
            Type from = referencing.type(places[n]);
            Type to = referenced.type(places[n]).baseType();
            Expr value = new Expr.ColumnRef(0, referencing.columns[places[n]], from, Type.NO_TYPMOD);
            if (!haveSameKeys(from, to)) {
                value = Analyzer.convert(context, value, new SizedType(to), Conversion.IMPLICIT);
                converts = true;
            }
            converted.add(value);
            types[n] = value.type();
        }
        conversion = converts ? new RowProgram(context, child, null, converted) : null;
    }

    /** Whether a column of one type can refer to a column of the other. */
    public static boolean canRefer(Context context, Type from, Type to) {
        if (family(from.baseType().bare()) == family(to.baseType().bare())) {
            return true;
        }
        Cast cast = context.instance().service(Builtins.class).cast(from.baseType(), to.baseType());
        return cast != null && cast.isAllowedIn(Cast.Context.IMPLICIT);
    }

    /** Whether equal values of the two types have equal keys. */
    static boolean haveSameKeys(Type left, Type right) {
        return family(left.baseType().bare()) == family(right.baseType().bare()) && Collation.orderAlike(left, right);
    }

    private static Type family(Type type) {
        if (type == Types.INT2 || type == Types.INT4) {
            return Types.INT8;
        }
        if (type == Types.VARCHAR || type == Types.NAME) {
            return Types.TEXT;
        }
        return type == Types.FLOAT4 ? Types.FLOAT8 : type;
    }

    /** Checks every row of the referencing table, against one snapshot. */
    public static void validate(Context context, ForeignKey key) {
        ReferencedKeys keys = of(context, key);
        Values row = keys.referencing.newRow();
        ByteSink bytes = new ByteSink();
        KnownKeys known = new KnownKeys();
        try (ReadView view = context.transaction().openLatestView()) {
            if (keys.referencing.anyRow(view, row, address -> keys.isDangling(view, row, bytes, known))) {
                throw keys.notPresent(row);
            }
        }
    }

    /** Fails if any row refers to one of the referenced table, a partition that is about to be detached. */
    public static void requireUnreferenced(Context context, ForeignKey key) {
        ByteSink bytes = new ByteSink();
        try (ReadView view = context.transaction().openLatestView()) {
            for (ReferencedKeys keys : of(context, key).byPartition()) {
                Values row = keys.referencing.newRow();
                if (keys.referencing.anyRow(view, row, address -> keys.isSatisfied(view, row, bytes))) {
                    throw keys.violation(
                                    SqlState.FOREIGN_KEY_VIOLATION,
                                    "removing partition \"" + keys.referenced.table.name()
                                            + "\" violates foreign key constraint \"" + key.name() + "\"")
                            .detail(keys.referencing.describe(row) + " is still referenced from table \""
                                    + keys.referencing.table.name() + "\".");
                }
            }
        }
    }

    private static ReferencedKeys of(Context context, ForeignKey key) {
        Catalog catalog = context.catalog();
        return new ReferencedKeys(
                context,
                key,
                Objects.requireNonNull(catalog.table(key.tableOid())),
                Objects.requireNonNull(catalog.table(key.referencedTableOid())));
    }

    /** One for each table that holds referencing rows. */
    List<ReferencedKeys> byPartition() {
        List<ReferencedKeys> parts = new ArrayList<>();
        for (Table table : PartitionTrees.family(context.catalog(), referencing.table)) {
            if (table.partitionKey() == null) {
                parts.add(
                        table == referencing.table
                                ? this
                                : new ReferencedKeys(
                                        context, key.movedTo(table, referencing.table), table, referenced.table));
            }
        }
        return parts;
    }

    private boolean isSatisfied(ReadView view, Values row, ByteSink bytes) {
        if (referencing.countNulls(row) > 0) {
            return false;
        }
        ofReferencing(row, bytes);
        return exists(view, bytes);
    }

    private boolean isDangling(ReadView view, Values row, ByteSink bytes, KnownKeys known) {
        if (!refers(row)) {
            return false;
        }
        ofReferencing(row, bytes);
        if (!key.period() && known.contains(bytes)) {
            return false;
        }
        known.add(bytes);
        return !exists(view, bytes);
    }

    /** False if a NULL frees the referencing row from the constraint. */
    boolean refers(Values row) {
        int nulls = referencing.countNulls(row);
        if (key.matchFull() && nulls > 0 && nulls < places.length) {
            throw onInsert().detail("MATCH FULL does not allow mixing of null and nonnull key values.");
        }
        return nulls == 0;
    }

    /** Replaces the sink's bytes. The key has no NULL. */
    void ofReferencing(Values row, ByteSink out) {
        out.clear();
        if (conversion != null) {
            conversion.values().copy(0, row, 0, row.size());
            conversion.run();
        }
        for (int n = 0; n < places.length; n++) {
            if (conversion == null) {
                append(n, types[n], row, referencing.columns[places[n]], out);
            } else {
                append(n, types[n], conversion.values(), conversion.resultSlots()[n], out);
            }
        }
    }

    /** Replaces the sink's bytes. The key has no NULL. */
    void ofReferenced(Values row, ByteSink out) {
        out.clear();
        for (int n = 0; n < places.length; n++) {
            append(n, referenced.type(places[n]), row, indexKeys[n].column(), out);
        }
    }

    private void append(int n, Type type, Values row, int slot, ByteSink out) {
        values.copy(n, row, slot);
        if (!key.period() || n < places.length - 1) {
            IndexKeys.append(indexKeys[n], type, row, slot, out);
        }
    }

    /** That of the last key that was made. */
    Ranges period() {
        return (Ranges) values.object(places.length - 1);
    }

    /**
     * Finds the row, or for a period the rows, of the last key that was made, and locks them. False if they are
     * missing.
     */
    boolean lock(CheckViews views, ByteSink bytes) {
        boolean isFresh = !views.isReadCommitted();
        while (true) {
            ReferencedIndex leaf = target.leafFor(values);
            if (leaf == null) {
                return false;
            }
            // PostgreSQL looks into a partitioned table with the newest snapshot, at any isolation level.
            ReadView view = leaf == target ? views.current() : views.latest();
            WriteResult locked = key.period()
                    ? lockAll(leaf, view, leaf.cover(view, bytes, period()))
                    : lock(leaf, view, leaf.find(view, bytes));
            if (locked == WriteResult.DONE) {
                return true;
            } else if (locked != null) {
                RowErrors.requireReadCommitted(view, "update");
                if (locked == WriteResult.DELETED && !key.period()) {
                    return false;
                }
            } else if (isFresh) {
                return false;
            }
            context.checkInterrupt();
            views.expire();
            isFresh = true;
        }
    }

    /** Null if there is no row. */
    private static @Nullable WriteResult lock(ReferencedIndex leaf, ReadView view, long address) {
        WriteResult result =
                address == RowAddress.NONE ? null : leaf.heap.lock(view, address, RowLockMode.KEY_SHARE, true);
        if (result == WriteResult.UPDATED && view.transaction().isolation() == Isolation.READ_COMMITTED) {
            // This fails if the row has moved to another partition. Else the caller looks for the key again.
            leaf.heap.lockNewest(view, address, RowLockMode.KEY_SHARE, true, new RowBuffer());
        }
        return result;
    }

    private static @Nullable WriteResult lockAll(ReferencedIndex leaf, ReadView view, List<Long> addresses) {
        WriteResult result = null;
        for (int n = 0; n < addresses.size() && (n == 0 || result == WriteResult.DONE); n++) {
            result = lock(leaf, view, addresses.get(n));
        }
        return result;
    }

    /** Whether the view sees what the last key that was made refers to. */
    boolean exists(ReadView view, ByteSink bytes) {
        ReferencedIndex leaf = target.leafFor(values);
        return leaf != null
                && (key.period()
                        ? !leaf.cover(view, bytes, period()).isEmpty()
                        : leaf.find(view, bytes) != RowAddress.NONE);
    }

    /** Whether some of the last key's period lies in the vacated one, and is no longer covered. */
    boolean lacks(ReadView view, ByteSink bytes, Ranges vacated) {
        Ranges needed = period().intersect(vacated);
        values.setObject(places.length - 1, needed);
        return !needed.isEmpty() && !exists(view, bytes);
    }

    DatabaseException notPresent(Values row) {
        return onInsert()
                .detail(referencing.describe(row) + " is not present in table \"" + referenced.table.name() + "\".");
    }

    DatabaseException stillReferenced(Values row, boolean restrict) {
        String child = " table \"" + referencing.table.name() + "\"";
        String message = "update or delete on table \"" + referenced.table.name() + "\" violates "
                + (restrict ? "RESTRICT setting of " : "") + "foreign key constraint \"" + key.name() + "\" on" + child;
        return violation(restrict ? SqlState.RESTRICT_VIOLATION : SqlState.FOREIGN_KEY_VIOLATION, message)
                .detail(referenced.describe(row) + (restrict ? " is" : " is still") + " referenced from" + child + ".");
    }

    private DatabaseException onInsert() {
        return violation(
                SqlState.FOREIGN_KEY_VIOLATION,
                "insert or update on table \"" + referencing.table.name() + "\" violates foreign key constraint \""
                        + key.name() + "\"");
    }

    private DatabaseException violation(SqlState state, String message) {
        return RowErrors.about(context, referencing.table, state, message)
                .with(DatabaseException.Field.CONSTRAINT, key.name());
    }
}
