package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Referrals;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP TRIGGER, and ENABLE or DISABLE TRIGGER. */
public final class Triggers {
    private final Context context;
    private final Names names;

    public Triggers(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(Definition.CreateTrigger create) {
        if (create.constraint() && create.orReplace()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "CREATE OR REPLACE CONSTRAINT TRIGGER is not supported");
        }
        Tabular relation = holder(names.lockRelation(create.table(), LockMode.SHARE_ROW_EXCLUSIVE));
        TriggerRules.checkKind(create, relation);
        int fromOid = create.from() == null
                ? 0
                : names.lockRelation(create.from(), LockMode.ACCESS_SHARE).oid();
        TriggerRules.checkTransitions(create, relation);
        StoredExpression when = create.when() == null ? null : condition(create, create.when(), relation);
        int routineOid = function(create.function());

        Trigger replaced = replaced(create, relation);

        Errors.refuseIf(
                create.forEachRow()
                        && !create.transitions().isEmpty()
                        && relation instanceof Table table
                        && (table.partitionKey() != null
                                || !table.lineage().parentOids().isEmpty()),
                "a row trigger with transition tables on a partitioned or child table");
        Set<Trigger.Event> events = EnumSet.noneOf(Trigger.Event.class);
        create.events().forEach(event -> events.add(Trigger.Event.valueOf(event.name())));
        context.sessionCatalog()
                .put(relation.withTrigger(new Trigger(
                        replaced == null ? names.newOid() : replaced.oid(),
                        create.name(),
                        Trigger.Timing.valueOf(create.timing().name()),
                        events,
                        create.forEachRow(),
                        updateColumns(create, relation),
                        when,
                        routineOid,
                        create.arguments(),
                        transitionName(create, false),
                        transitionName(create, true),
                        Trigger.Firing.ORIGIN,
                        create.constraint(),
                        Deferral.of(create.attributes()),
                        fromOid)));
        new PartitionCopies(context, create.orReplace()).spread(relation);
    }

    /** The trigger of the same name, which must be one that the statement may replace. */
    private @Nullable Trigger replaced(Definition.CreateTrigger create, Tabular relation) {
        Trigger replaced = relation.trigger(create.name());
        if (replaced != null && !create.orReplace()) {
            throw duplicate(create.name(), relation);
        }
        if (replaced != null && replaced.constraint()) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_OBJECT, describe(create.name(), relation) + " is a constraint trigger");
        }
        if (replaced != null) {
            PartitionCopies.requireOwn(
                    relation, replaced.oid(), SqlState.DUPLICATE_OBJECT, "replace trigger " + replaced.name());
        }
        return replaced;
    }

    public void rename(Definition.RenameTrigger rename) {
        Tabular relation = holder(names.lockRelation(rename.table(), LockMode.ACCESS_EXCLUSIVE));
        Trigger trigger = require(relation, rename.name());
        if (!rename.newName().equals(rename.name()) && relation.trigger(rename.newName()) != null) {
            throw duplicate(rename.newName(), relation);
        }
        PartitionCopies.requireOwn(
                relation, trigger.oid(), SqlState.FEATURE_NOT_SUPPORTED, "rename trigger " + trigger.name());
        context.sessionCatalog().put(relation.withTrigger(trigger.withName(rename.newName())));
        new PartitionCopies(context).spread(relation);
    }

    public void drop(Definition.DropTrigger drop) {
        Relation relation = names.findAndLock(drop.table(), LockMode.ACCESS_EXCLUSIVE);
        Trigger trigger = relation instanceof Tabular holder ? holder.trigger(drop.name()) : null;
        if (relation == null) {
            Errors.failOrSkip(context, drop.ifExists(), names.missingRelation(drop.table()));
        } else if (trigger == null) {
            String kind = drop.ifExists() ? "relation" : "table";
            Errors.failOrSkip(context, drop.ifExists(), missing(drop.name(), kind, relation));
        } else {
            PartitionCopies.requireOwn(
                    (Tabular) relation,
                    trigger.oid(),
                    SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                    "drop trigger " + trigger.name());
            Removal.dropParts(
                    context, List.of(new Part(relation.oid(), Part.Kind.TRIGGER, trigger.oid())), drop.cascade());
        }
    }

    /** The table is locked, and in the catalog. */
    void setFiring(int tableOid, AlterAction.SetFiring change) {
        Trigger.Firing firing = Trigger.Firing.valueOf(change.firing().name());
        Tabular table = context.table(tableOid);
        for (Trigger trigger :
                change.trigger() == null ? table.triggers() : List.of(require(table, change.trigger()))) {
            table = table.withTrigger(trigger.withFiring(firing));
        }
        context.sessionCatalog().put(table);
        if (change.trigger() == null && !change.userOnly()) {
            new ForeignKeys(context).setFiring(tableOid, firing);
        }
    }

    /** Does to a partition's copies what has been done to its parent's triggers. */
    void followFiring(int partitionOid, AlterAction.SetFiring change) {
        Trigger.Firing firing = Trigger.Firing.valueOf(change.firing().name());
        Table partition = context.table(partitionOid);
        Tabular changed = partition;
        for (Trigger trigger : partition.triggers()) {
            if (partition.partitioning().origins().containsKey(trigger.oid())
                    && (change.trigger() == null || change.trigger().equals(trigger.name()))) {
                changed = changed.withTrigger(trigger.withFiring(firing));
            }
        }
        context.sessionCatalog().put(changed);
        if (change.trigger() == null && !change.userOnly()) {
            new Referrals(context).setFiring(partitionOid, firing);
        }
    }

    private static Tabular holder(Relation relation) {
        if (relation instanceof Tabular holder && !(holder instanceof Table table && table.isMaterializedView())) {
            return holder;
        }
        throw new DatabaseException(
                SqlState.WRONG_OBJECT_TYPE, "relation " + Errors.quote(relation.name()) + " cannot have triggers");
    }

    private StoredExpression condition(Definition.CreateTrigger create, SourceExpression when, Tabular relation) {
        AnalyzedExpression analyzed = Analyzer.triggerCondition(context, when.expression(), relation);
        for (Expr.ColumnRef column : Exprs.outerReferences(analyzed.expr())) {
            TriggerRules.checkReference(create, relation, column);
        }
        return new StoredExpressions(context).storeTriggerCondition(analyzed, relation);
    }

    private int function(QualifiedName name) {
        for (UserRoutine routine : context.catalog().routines(names.schemasFor(name), name.name())) {
            if (routine.parameterTypes().isEmpty() && routine.kind() == Routine.Kind.FUNCTION) {
                if (routine.resultType() != Types.TRIGGER) {
                    throw notForTriggers(name);
                }
                names.lockReferenced(routine.oid());
                return routine.oid();
            }
        }
        Routine builtin = context.instance().service(Builtins.class).function(name.name());
        if (builtin != null && (name.schema() == null || name.schema().equals("pg_catalog"))) {
            if (builtin.resultType() != Types.TRIGGER) {
                throw notForTriggers(name);
            }
            return builtin.oid();
        }
        if (name.schema() != null && context.schema(name.schema()) == null) {
            throw Errors.missingSchema(name.schema());
        }
        throw new DatabaseException(SqlState.UNDEFINED_FUNCTION, "function " + name + "() does not exist");
    }

    private static DatabaseException notForTriggers(QualifiedName name) {
        return new DatabaseException(
                SqlState.INVALID_OBJECT_DEFINITION, "function " + name + " must return type trigger");
    }

    private static List<Integer> updateColumns(Definition.CreateTrigger create, Tabular relation) {
        List<Integer> positions = new ArrayList<>();
        for (Identifier column : create.updateColumns()) {
            int position = relation.columnPosition(column.name());
            if (position < 0) {
                throw Errors.missingColumn(relation, column.name());
            }
            if (positions.contains(position)) {
                throw Errors.repeatedColumn(column.name());
            }
            positions.add(position);
        }
        return List.copyOf(positions);
    }

    private static @Nullable String transitionName(Definition.CreateTrigger create, boolean isNew) {
        for (Definition.CreateTrigger.Transition transition : create.transitions()) {
            if (transition.isNew() == isNew) {
                return transition.name();
            }
        }
        return null;
    }

    private static Trigger require(Tabular relation, String name) {
        Trigger trigger = relation.trigger(name);
        if (trigger == null) {
            throw missing(name, "table", relation);
        }
        return trigger;
    }

    private static DatabaseException missing(String name, String kind, Relation relation) {
        return Errors.missing(
                SqlState.UNDEFINED_OBJECT, "trigger " + Errors.quote(name) + " for " + kind, relation.name());
    }

    private static DatabaseException duplicate(String name, Relation relation) {
        return new DatabaseException(SqlState.DUPLICATE_OBJECT, describe(name, relation) + " already exists");
    }

    private static String describe(String name, Relation relation) {
        return "trigger " + Errors.quote(name) + " for relation " + Errors.quote(relation.name());
    }
}
