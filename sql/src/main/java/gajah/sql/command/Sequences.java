package gajah.sql.command;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.CatalogStore;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.SequenceValues;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE and ALTER SEQUENCE, and the sequences of serial columns. */
final class Sequences {
    private final Context context;
    private final Names names;
    private final SequenceValues values;

    Sequences(Context context) {
        this.context = context;
        names = new Names(context);
        values = context.instance().service(CatalogStore.class).sequences();
    }

    void create(Definition.CreateSequence create) {
        int schemaOid = names.creationSchema(create.name(), create.persistence());
        if (!names.claimRelationName(schemaOid, create.name().name(), create.ifNotExists())) {
            return;
        }
        Map<String, Option> options = Errors.distinct(create.options());
        Type type = create.type() == null ? Types.INT8 : integerType(create.type());
        boolean logged = names.isLogged(schemaOid, create.persistence());
        Sequence sequence = newSequence(schemaOid, create.name().name(), type, range(type, options, null), logged);
        finish(sequence, options, null);
    }

    /** The sequence of a serial column; the table may not be in the catalog yet. */
    Sequence createFor(Table table, int position, String columnName, Type type) {
        String name = Names.choose(
                table.name(),
                List.of(columnName),
                "seq",
                candidate -> names.tryClaimRelationName(table.schemaOid(), candidate));
        Sequence sequence = newSequence(table.schemaOid(), name, type, range(type, Map.of(), null), table.logged())
                .withOwner(table.oid(), position);
        context.sessionCatalog().put(sequence);
        return sequence;
    }

    void alter(Definition.AlterSequence alter) {
        Relation relation = names.findAndLock(alter.name(), LockMode.SHARE_ROW_EXCLUSIVE);
        if (relation == null) {
            Errors.failOrSkip(context, alter.ifExists(), names.missingRelation(alter.name()));
            return;
        }
        if (!(relation instanceof Sequence old)) {
            throw Errors.isNot(relation.name(), "a sequence");
        }
        Map<String, Option> options = Errors.distinct(alter.options());
        Type type = alter.type() == null ? old.type() : integerType(alter.type());
        Sequence changed = new Sequence(
                old.oid(),
                old.schemaOid(),
                old.name(),
                newValueId(),
                type,
                range(type, options, old),
                old.logged(),
                old.ownerTableOid(),
                old.ownerColumn());
        Removal.release(context, old);
        finish(changed, options, values.position(old));
    }

    /** For TRUNCATE ... RESTART IDENTITY. */
    void restart(Sequence sequence) {
        Removal.release(context, sequence);
        context.sessionCatalog().put(sequence.withValueId(newValueId()));
    }

    /** A copy, at the same value, for another database. */
    Sequence copy(Sequence sequence) {
        Sequence copy = sequence.withValueId(newValueId());
        values.set(copy, values.position(sequence), context.instance().storage(), context.transaction());
        return copy;
    }

    /** The sequences that go with the table, locked. */
    List<Sequence> lockOwnedBy(Table table) {
        List<Sequence> owned = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(table.oid())) {
            if (dependent instanceof Sequence
                    && names.lock(dependent.oid(), LockMode.ACCESS_EXCLUSIVE)
                    && context.catalog().object(dependent.oid()) instanceof Sequence sequence
                    && sequence.ownerTableOid() == table.oid()) {
                owned.add(sequence);
            }
        }
        return owned;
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
        context.transaction().onRollback(() -> values.forget(valueId));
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
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "sequence must be in same schema as table it is linked to");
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
            throw Errors.invalidValue("sequence type must be smallint, integer, or bigint");
        }
        return type;
    }

    private Sequence.Range range(Type type, Map<String, Option> options, @Nullable Sequence old) {
        long increment =
                number(options.get("increment"), old == null ? 1 : old.range().increment());
        if (increment == 0) {
            throw Errors.invalidValue("INCREMENT must not be zero");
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
            throw Errors.invalidValue("MINVALUE (" + min + ") must be less than MAXVALUE (" + max + ")");
        }
        long firstValue = increment > 0 ? min : max;
        long start = number(
                options.get("start"), old == null ? firstValue : old.range().start());
        long cache = number(options.get("cache"), old == null ? 1 : old.range().cache());
        if (cache <= 0) {
            throw Errors.invalidValue("CACHE (" + cache + ") must be greater than zero");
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
            throw Errors.invalidValue(bound + " (" + value + ") is out of range for sequence data type " + type);
        }
    }

    private static void requireWithin(String what, long value, Sequence.Range range) {
        if (value < range.min()) {
            throw Errors.invalidValue(
                    what + " value (" + value + ") cannot be less than MINVALUE (" + range.min() + ")");
        }
        if (value > range.max()) {
            throw Errors.invalidValue(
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
