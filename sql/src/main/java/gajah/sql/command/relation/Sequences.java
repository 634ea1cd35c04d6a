package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SequenceValues;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE and ALTER SEQUENCE, and the sequences of serial columns. */
public final class Sequences {
    private final Context context;
    private final Names names;
    private final SequenceValues values;

    public Sequences(Context context) {
        this.context = context;
        names = new Names(context);
        values = context.instance().service(CatalogStore.class).sequences();
    }

    public void create(Definition.CreateSequence create) {
        int schemaOid = names.creationSchema(create.name(), create.persistence());
        if (!names.claimRelationName(schemaOid, create.name().name(), create.ifNotExists())) {
            return;
        }
        Map<String, Option> options = Errors.distinct(create.options());
        requireUnnamed(options);
        Type type = create.type() == null ? Types.INT8 : integerType(create.type());
        boolean logged = names.isLogged(schemaOid, create.persistence());
        Sequence sequence = newSequence(schemaOid, create.name().name(), type, range(type, options, null), logged);
        finish(sequence, options, null);
    }

    /** The sequence of a serial or identity column; the table may not be in the catalog yet. */
    Sequence createFor(Table table, int position, List<Option> given) {
        Column column = table.columns().get(position);
        Map<String, Option> options = Errors.distinct(given);
        Option named = options.get("sequence_name");
        String name = named == null
                ? DefaultNames.choose(
                        table.name(),
                        List.of(column.name()),
                        "seq",
                        candidate -> names.tryClaimRelationName(table.schemaOid(), candidate))
                : claimGiven(Names.qualified(named.list()), table);
        Option logged = options.get("logged");
        if (logged != null && context.catalog().isTemporary(table.schemaOid())) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "cannot set logged status of a temporary sequence");
        }
        Sequence sequence = newSequence(
                        table.schemaOid(),
                        name,
                        column.type(),
                        range(column.type(), options, null),
                        logged == null ? table.logged() : logged.asBoolean())
                .withOwner(table.oid(), position);
        Errors.refuseIf(options.containsKey("owned_by"), "OWNED BY for an identity column");
        finish(sequence, options, null);
        return sequence;
    }

    private static void requireUnnamed(Map<String, Option> options) {
        if (options.containsKey("sequence_name")) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid sequence option SEQUENCE NAME");
        }
        if (options.containsKey("logged")) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "LOGGED and UNLOGGED are options of an identity column's sequence only");
        }
    }

    private String claimGiven(QualifiedName name, Table table) {
        if (name.schema() != null && names.creationSchema(name) != table.schemaOid()) {
            throw inOtherSchema();
        }
        names.claimRelationName(table.schemaOid(), name.name(), false);
        return name.name();
    }

    private static DatabaseException inOtherSchema() {
        return new DatabaseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "sequence must be in same schema as table it is linked to");
    }

    /** The options that make a sequence like this one. */
    static List<Option> optionsOf(Sequence sequence) {
        Sequence.Range range = sequence.range();
        Map<String, Object> values = Map.of(
                "start",
                range.start(),
                "increment",
                range.increment(),
                "minvalue",
                range.min(),
                "maxvalue",
                range.max(),
                "cache",
                range.cache(),
                "cycle",
                range.cycles());
        return values.entrySet().stream()
                .map(value -> new Option(value.getKey(), value.getValue().toString(), 0))
                .toList();
    }

    Sequence ofIdentity(Column column) {
        int oid = Objects.requireNonNull(column.defaultValue()).references().getFirst();
        return Objects.requireNonNull(context.catalog().sequence(oid));
    }

    Sequence lockOfIdentity(Column column) {
        names.lock(ofIdentity(column).oid(), LockMode.ACCESS_EXCLUSIVE);
        return ofIdentity(column);
    }

    /** Whether it is part of an identity column, and so cannot be dropped or given away. */
    public boolean isIdentity(Sequence sequence) {
        Table owner = context.catalog().table(sequence.ownerTableOid());
        Column column = owner == null ? null : owner.columns().get(sequence.ownerColumn());
        return column != null && column.isIdentity() && ofIdentity(column).oid() == sequence.oid();
    }

    public void alter(Definition.AlterSequence alter) {
        Relation relation = names.findAndLock(alter.name(), LockMode.SHARE_ROW_EXCLUSIVE);
        if (relation == null) {
            Errors.failOrSkip(context, alter.ifExists(), names.missingRelation(alter.name()));
            return;
        }
        if (!(relation instanceof Sequence old)) {
            throw Errors.isNot(relation.name(), "a sequence");
        }
        alter(old, alter.type() == null ? old.type() : integerType(alter.type()), alter.options());
    }

    void alter(Sequence old, Type type, List<Option> given) {
        Map<String, Option> options = Errors.distinct(given);
        requireUnnamed(options);
        Errors.refuseIf(
                options.containsKey("owned_by") && isIdentity(old), "changing the ownership of an identity sequence");
        replace(old, type, old.logged(), options);
    }

    void setLogged(Sequence sequence, boolean logged) {
        if (context.catalog().isTemporary(sequence.schemaOid())) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot change logged status of table " + Errors.quote(sequence.name())
                            + " because it is temporary");
        }
        replace(sequence, sequence.type(), logged, Map.of());
    }

    private void replace(Sequence old, Type type, boolean logged, Map<String, Option> options) {
        Sequence changed = new Sequence(
                old.oid(),
                old.schemaOid(),
                old.name(),
                newValueId(),
                type,
                range(type, options, old),
                logged,
                old.ownerTableOid(),
                old.ownerColumn());
        Removal.release(context, old);
        finish(changed, options, values.position(old));
    }

    /** For TRUNCATE ... RESTART IDENTITY. */
    public void restart(Sequence sequence) {
        Removal.release(context, sequence);
        context.sessionCatalog().put(sequence.withValueId(newValueId()));
    }

    /** A copy, at the same value, for another database. */
    public Sequence copy(Sequence sequence) {
        Sequence copy = sequence.withValueId(newValueId());
        values.set(copy, values.position(sequence), context.instance().storage(), context.transaction());
        return copy;
    }

    private Sequence newSequence(int schemaOid, String name, Type type, Sequence.Range range, boolean logged) {
        int oid = names.newOid();
        context.transaction().lock(LockSpace.RELATION, oid, LockMode.ACCESS_EXCLUSIVE);
        forgetOnRollback(oid);
        return new Sequence(oid, schemaOid, name, oid, type, range, logged, 0, 0);
    }

    private int newValueId() {
        int valueId = names.newOid();
        forgetOnRollback(valueId);
        return valueId;
    }

    private void forgetOnRollback(int valueId) {
        context.transaction().onOutcome(false, () -> values.forget(valueId));
    }

    private void finish(Sequence sequence, Map<String, Option> options, SequenceValues.@Nullable Position kept) {
        Option restart = options.get("restart");
        SequenceValues.Position position = restart == null
                ? kept
                : new SequenceValues.Position(number(restart, sequence.range().start()), false);
        if (position != null) {
            requireWithin("RESTART", position.last(), sequence.range());
            values.set(sequence, position, context.instance().storage(), context.transaction());
        }
        Option ownedBy = options.get("owned_by");
        context.sessionCatalog().put(ownedBy == null ? sequence : withOwner(sequence, ownedBy.list()));
    }

    private Sequence withOwner(Sequence sequence, List<String> parts) {
        if (parts.equals(List.of("none"))) {
            return sequence.withOwner(0, 0);
        }
        int count = parts.size();
        if (count < 2) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid OWNED BY option")
                    .hint("Specify OWNED BY table.column or OWNED BY NONE.");
        }
        QualifiedName name = Names.qualified(parts.subList(0, count - 1));
        Table table = names.lockTable(name, LockMode.ACCESS_SHARE);
        if (table.schemaOid() != sequence.schemaOid()) {
            throw inOtherSchema();
        }
        int column = table.columnPosition(parts.getLast());
        if (column < 0) {
            throw Errors.missingColumn(table, parts.getLast());
        }
        return sequence.withOwner(table.oid(), column);
    }

    private Type integerType(TypeName name) {
        Type type = Analyzer.type(context, name).type();
        if (!List.of(Types.INT2, Types.INT4, Types.INT8).contains(type)) {
            throw DataErrors.invalidParameter("sequence type must be smallint, integer, or bigint");
        }
        return type;
    }

    private Sequence.Range range(Type type, Map<String, Option> options, @Nullable Sequence old) {
        long increment =
                number(options.get("increment"), old == null ? 1 : old.range().increment());
        if (increment == 0) {
            throw DataErrors.invalidParameter("INCREMENT must not be zero");
        }
        long typeMax = largest(type);
        long max = number(options.get("maxvalue"), increment > 0 ? typeMax : -1);
        long min = number(options.get("minvalue"), increment > 0 ? 1 : ~typeMax);
        // A bound that was the old type's own follows the type.
        if (old != null && !options.containsKey("maxvalue")) {
            max = old.range().max() == largest(old.type())
                    ? typeMax
                    : old.range().max();
        }
        if (old != null && !options.containsKey("minvalue")) {
            min = old.range().min() == ~largest(old.type())
                    ? ~typeMax
                    : old.range().min();
        }
        requireFits("MAXVALUE", max, type);
        requireFits("MINVALUE", min, type);
        if (min >= max) {
            throw DataErrors.invalidParameter("MINVALUE (" + min + ") must be less than MAXVALUE (" + max + ")");
        }
        long firstValue = increment > 0 ? min : max;
        long start = number(
                options.get("start"), old == null ? firstValue : old.range().start());
        long cache = number(options.get("cache"), old == null ? 1 : old.range().cache());
        if (cache <= 0) {
            throw DataErrors.invalidParameter("CACHE (" + cache + ") must be greater than zero");
        }
        Option cycle = options.get("cycle");
        boolean cycles = cycle == null ? old != null && old.range().cycles() : cycle.asBoolean();
        Sequence.Range range = new Sequence.Range(start, increment, min, max, cache, cycles);
        requireWithin("START", start, range);
        return range;
    }

    private static long largest(Type type) {
        return Long.MAX_VALUE >>> (Long.SIZE - Byte.SIZE * type.storedLength());
    }

    private static void requireFits(String bound, long value, Type type) {
        if (value > largest(type) || value < ~largest(type)) {
            throw DataErrors.invalidParameter(
                    bound + " (" + value + ") is out of range for sequence data type " + type);
        }
    }

    private static void requireWithin(String what, long value, Sequence.Range range) {
        if (value < range.min()) {
            throw DataErrors.invalidParameter(
                    what + " value (" + value + ") cannot be less than MINVALUE (" + range.min() + ")");
        }
        if (value > range.max()) {
            throw DataErrors.invalidParameter(
                    what + " value (" + value + ") cannot be greater than MAXVALUE (" + range.max() + ")");
        }
    }

    private long number(@Nullable Option option, long otherwise) {
        if (option == null || option.value() == null) {
            return otherwise;
        }
        return (Long) Types.INT8.parseBoxed(option.value(), Type.NO_TYPMOD, context);
    }
}
