package gajah.sql.integrity;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Conversion;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.table.IndexKeys;
import gajah.sql.table.IndexReader;
import gajah.sql.table.RowErrors;
import gajah.sql.table.RowProgram;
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
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns either side's values of a foreign key into a key of the referenced index, in which form they are compared,
 * and looks such keys up. The caller has locked both tables.
 */
public final class ReferencedKeys {
    final ForeignKey key;
    final KeyColumns referencing;
    final KeyColumns referenced;

    private final Context context;
    private final IndexReader reader;
    private final Index.Key[] indexKeys;

    /** For each column of the index, its place in the constraint. */
    private final int[] places;

    private final Type[] types;

    /** Converts the referencing values, if any of them has keys of another form. */
    private final @Nullable RowProgram conversion;

    private final RowBuffer found = new RowBuffer();

    ReferencedKeys(Context context, ForeignKey key, Table child, Table parent) {
        this.context = context;
        this.key = key;
        referencing = new KeyColumns(context, child, key.columns());
        referenced = new KeyColumns(context, parent, key.referencedColumns());
        Index index = Objects.requireNonNull(parent.index(key.indexOid()));
        reader = new IndexReader(context, parent, index);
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
        if (haveSameKeys(from, to)) {
            return true;
        }
        Cast cast = context.instance().service(Builtins.class).cast(from.baseType(), to.baseType());
        return cast != null && cast.isAllowedIn(Cast.Context.IMPLICIT);
    }

    /** Whether equal values of the two types have equal keys. */
    static boolean haveSameKeys(Type left, Type right) {
        return family(left.baseType()) == family(right.baseType());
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
        Catalog catalog = context.catalog();
        ReferencedKeys keys = new ReferencedKeys(
                context,
                key,
                Objects.requireNonNull(catalog.table(key.tableOid())),
                Objects.requireNonNull(catalog.table(key.referencedTableOid())));
        Values row = keys.referencing.newRow();
        ByteSink bytes = new ByteSink();
        KnownKeys known = new KnownKeys();
        try (ReadView view = context.transaction().openLatestView()) {
            if (keys.referencing.anyRow(view, row, address -> keys.isDangling(view, row, bytes, known))) {
                throw keys.notPresent(row);
            }
        }
    }

    private boolean isDangling(ReadView view, Values row, ByteSink bytes, KnownKeys known) {
        if (!refers(row)) {
            return false;
        }
        ofReferencing(row, bytes);
        if (known.contains(bytes)) {
            return false;
        }
        known.add(bytes);
        return find(view, bytes) == RowAddress.NONE;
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
                IndexKeys.append(indexKeys[n], types[n], row, referencing.columns[places[n]], out);
            } else {
                IndexKeys.append(
                        indexKeys[n], types[n], conversion.values(), conversion.resultSlots()[n], out);
            }
        }
    }

    /** Replaces the sink's bytes. The key has no NULL. */
    void ofReferenced(Values row, ByteSink out) {
        out.clear();
        for (int n = 0; n < places.length; n++) {
            IndexKeys.append(indexKeys[n], referenced.type(places[n]), row, indexKeys[n].column(), out);
        }
    }

    /** Finds the referenced row and locks its key. False if there is none. */
    boolean lock(CheckViews views, ByteSink bytes) {
        boolean isFresh = !views.isReadCommitted();
        while (true) {
            ReadView view = views.current();
            long address = find(view, bytes);
            if (address != RowAddress.NONE) {
                if (referenced.heap.lock(view, address, RowLockMode.KEY_SHARE, true) == WriteResult.DONE) {
                    return true;
                }
                RowErrors.requireReadCommitted(view, "update");
            } else if (isFresh) {
                return false;
            }
            context.checkInterrupt();
            views.expire();
            isFresh = true;
        }
    }

    /** The address of the row that the view sees with the key, if any. */
    long find(ReadView view, ByteSink bytes) {
        reader.seek(view, bytes, true, bytes, true, false);
        try {
            return reader.next(found) ? found.address : RowAddress.NONE;
        } finally {
            reader.close();
        }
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
