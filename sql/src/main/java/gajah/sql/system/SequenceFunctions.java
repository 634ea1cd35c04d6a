package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SequenceValues;
import gajah.sql.catalog.store.SessionSequences;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import org.jspecify.annotations.Nullable;

/** nextval and its kin. */
public final class SequenceFunctions {
    private SequenceFunctions() {}

    @Builtin("nextval(regclass) #1574")
    public static long next(Context context, int oid) {
        return advance(context, lock(context, oid, Privilege.USAGE.bit() | Privilege.UPDATE.bit()));
    }

    /** The default of an identity column, which needs no privilege on its sequence. */
    @Builtin("next_identity(regclass)")
    public static long nextIdentity(Context context, int oid) {
        return advance(context, lock(context, oid));
    }

    private static long advance(Context context, Sequence sequence) {
        int oid = sequence.oid();
        context.requireWritable("nextval()", sequence);
        context.instance().storage().requireRoom();
        long value = values(context).next(sequence, context.instance().storage(), context.transaction());
        context.sessionCatalog().sequences().advanced(oid, value);
        return value;
    }

    @Builtin("currval(regclass) #1575")
    public static long current(Context context, int oid) {
        Sequence sequence = lock(context, oid, readable());
        SessionSequences.Latest latest = context.sessionCatalog().sequences().of(oid);
        if (latest == null) {
            throw undefined("currval of sequence \"" + sequence.name() + "\"");
        }
        return latest.value();
    }

    @Builtin("lastval #2559")
    public static long last(Context context) {
        SessionSequences.Latest latest = context.sessionCatalog().sequences().lastAdvanced();
        if (latest == null || context.catalog().sequence(latest.sequenceOid()) == null) {
            throw undefined("lastval");
        }
        lock(context, latest.sequenceOid(), readable());
        return latest.value();
    }

    @Builtin("setval(regclass, int8) #1576")
    public static long set(Context context, int oid, long value) {
        return setWithState(context, oid, value, true);
    }

    @Builtin("setval(regclass, int8, bool) #1765")
    public static long setWithState(Context context, int oid, long value, boolean called) {
        Sequence sequence = lock(context, oid, Privilege.UPDATE.bit());
        context.requireWritable("setval()", sequence);
        context.instance().storage().requireRoom();
        Sequence.Range range = sequence.range();
        if (value < range.min() || value > range.max()) {
            throw new DatabaseException(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "setval: value " + value + " is out of bounds for sequence \"" + sequence.name() + "\" ("
                            + range.min() + ".." + range.max() + ")");
        }
        values(context)
                .set(
                        sequence,
                        new SequenceValues.Position(value, called),
                        context.instance().storage(),
                        context.transaction());
        if (called) {
            context.sessionCatalog().sequences().set(oid, value);
        }
        return value;
    }

    @Builtin(value = "pg_get_serial_sequence #1665", volatility = Volatility.STABLE)
    public static @Nullable String serialSequence(Context context, String tableName, String columnName) {
        Catalog catalog = context.catalog();
        Table table = catalog.table(ObjectNames.regclass(context, tableName));
        int column = table == null ? -1 : table.columnPosition(columnName);
        if (table == null || column < 0) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + columnName + "\" of relation \"" + tableName + "\" does not exist");
        }
        for (CatalogObject dependent : catalog.dependents(table.oid())) {
            if (dependent instanceof Sequence sequence && sequence.ownerColumn() == column) {
                return Keywords.quoteIdentifier(catalog.schemaName(sequence.schemaOid())) + "."
                        + Keywords.quoteIdentifier(sequence.name());
            }
        }
        return null;
    }

    @Builtin("pg_sequence_last_value(regclass) #4032")
    public static @Nullable Long lastValueOf(Context context, int oid) {
        return lastValue(context, lock(context, oid));
    }

    /** Null until a value has been handed out, and for a role that may not see it. */
    static @Nullable Long lastValue(Context context, Sequence sequence) {
        if (!context.access().hasAny(sequence, readable())) {
            return null;
        }
        SequenceValues.Position position = values(context).position(sequence);
        return position.called() ? position.last() : null;
    }

    @Builtin("pg_sequence_parameters(sequence_oid oid) -> record(start_value int8, minimum_value int8,"
            + " maximum_value int8, increment int8, cycle_option bool, cache_size int8, data_type oid) #3078")
    public static RowSource parameters(Context context, int oid) {
        Sequence sequence = lock(context, oid, ObjectClass.SEQUENCE.privileges());
        Sequence.Range range = sequence.range();
        return new Rows()
                .add(
                        range.start(),
                        range.min(),
                        range.max(),
                        range.increment(),
                        range.cycles(),
                        range.cache(),
                        sequence.type().oid());
    }

    @Builtin("pg_get_sequence_data(regclass) -> record(last_value int8, is_called bool) #6427")
    public static RowSource state(Context context, int oid) {
        Sequence sequence = context.catalog().sequence(oid);
        if (sequence == null || !context.access().hasAny(sequence, Privilege.SELECT.bit())) {
            return new Rows().add(null, null);
        }
        SequenceValues.Position position = values(context).position(sequence);
        return new Rows().add(position.last(), position.called());
    }

    /** What a sequence gives when it is read as a table. No steps count as logged ahead. */
    @Builtin("sequence_row(regclass) -> record(last_value int8, log_cnt int8, is_called bool)")
    public static RowSource row(Context context, int oid) {
        SequenceValues.Position position = values(context).position(lock(context, oid));
        return new Rows().add(position.last(), 0L, position.called());
    }

    private static int readable() {
        return Privilege.USAGE.bit() | Privilege.SELECT.bit();
    }

    /** Any one of the privileges will do. */
    private static Sequence lock(Context context, int oid, int privileges) {
        Sequence sequence = lock(context, oid);
        if (!context.access().hasAny(sequence, privileges)) {
            throw Securable.of(context.catalog(), sequence).denied();
        }
        return sequence;
    }

    private static Sequence lock(Context context, int oid) {
        context.transaction().lock(LockSpace.RELATION, oid, LockMode.ROW_EXCLUSIVE);
        Relation relation = context.catalog().relation(oid);
        if (relation instanceof Sequence sequence) {
            return sequence;
        }
        if (relation == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_TABLE, "could not open relation with OID " + Integer.toUnsignedString(oid));
        }
        throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not a sequence");
    }

    private static SequenceValues values(Context context) {
        return context.instance().service(CatalogStore.class).sequences();
    }

    private static DatabaseException undefined(String what) {
        return new DatabaseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, what + " is not yet defined in this session");
    }
}
