package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Referrals;
import gajah.sql.context.Context;
import gajah.sql.integrity.PendingEvents;
import gajah.sql.integrity.ReferencedKeys;
import gajah.sql.routine.Builtins;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.TypeCategory;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Adds, validates and alters foreign keys. The referencing table is locked, and in the catalog with its rows. */
final class ForeignKeys {
    private static final int MAX_COLUMNS = 32;

    private final Context context;
    private final Names names;

    ForeignKeys(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** In a table that is being created there is nothing to validate, so NOT VALID means nothing. */
    void add(int tableOid, String name, ConstraintDefinition constraint, boolean isNewTable) {
        ConstraintDefinition.ForeignKey rule = (ConstraintDefinition.ForeignKey) constraint.rule();
        Table parent = lockReferenced(rule.table());
        if (parent.partitionKey() != null) {
            Family.lockDescendants(context, parent, LockMode.SHARE_ROW_EXCLUSIVE);
        }
        Table child = context.table(tableOid);
        requireLasting(child, parent);

        List<Integer> columns = positions(child, rule.columns());
        List<Integer> cleared =
                positions(child, rule.onDeleteColumns()).stream().distinct().toList();
        for (int position : cleared) {
            if (!columns.contains(position)) {
                throw new DatabaseException(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "column " + Errors.quote(child.columns().get(position).name())
                                + " referenced in ON DELETE SET action must be part of foreign key");
            }
        }
        List<Integer> referenced = positions(parent, rule.referenced());
        Index index = referenced.isEmpty() ? primaryKey(parent) : uniqueIndex(parent, referenced, rule);
        checkPeriod(rule, index);
        ConstraintDefinition.Attributes attributes = constraint.attributes();
        ForeignKey key = new ForeignKey(
                names.newOids(ForeignKey.OIDS),
                name,
                tableOid,
                columns,
                parent.oid(),
                referenced.isEmpty() ? keyColumns(index) : referenced,
                index.oid(),
                rule.period(),
                rule.matchFull(),
                ForeignKey.Action.valueOf(rule.onUpdate().name()),
                ForeignKey.Action.valueOf(rule.onDelete().name()),
                cleared,
                Deferral.of(attributes),
                !attributes.notEnforced() && (isNewTable || !attributes.notValid()),
                !attributes.notEnforced(),
                Trigger.Firing.ORIGIN,
                Trigger.Firing.ORIGIN);
        checkGeneratedColumns(child, key);
        checkTypes(child, parent, key);
        put(key);
        new Referrals(context).spread(parent.oid());
        if (key.validated() && !isNewTable) {
            ReferencedKeys.validate(context, key);
        }
    }

    private static void checkPeriod(ConstraintDefinition.ForeignKey rule, Index index) {
        if (rule.period() != index.isTemporal()) {
            throw rule.referenced().isEmpty() || rule.period()
                    ? periodOnOneSide(rule)
                    : new DatabaseException(
                            SqlState.INVALID_FOREIGN_KEY,
                            "foreign key must use PERIOD when referencing a primary key using WITHOUT OVERLAPS");
        }
        boolean updates = rule.onUpdate() != ConstraintDefinition.Action.NO_ACTION;
        if (rule.period() && (updates || rule.onDelete() != ConstraintDefinition.Action.NO_ACTION)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "unsupported ON " + (updates ? "UPDATE" : "DELETE")
                            + " action for foreign key constraint using PERIOD");
        }
    }

    private static DatabaseException periodOnOneSide(ConstraintDefinition.ForeignKey rule) {
        return new DatabaseException(
                SqlState.INVALID_FOREIGN_KEY,
                "foreign key uses PERIOD on the "
                        + (rule.period()
                                ? "referencing table but not the referenced"
                                : "referenced table but not the referencing")
                        + " table");
    }

    /** VALIDATE CONSTRAINT. */
    void validate(ForeignKey key) {
        if (!key.enforced()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cannot validate NOT ENFORCED constraint");
        }
        if (!key.validated()) {
            names.lock(key.referencedTableOid(), LockMode.ROW_SHARE);
            ReferencedKeys.validate(context, key);
            put(key.withState(key.deferral(), true, true));
        }
    }

    /** ALTER CONSTRAINT. A key that becomes enforced is validated. */
    void alter(ForeignKey key, AlterAction.AlterConstraint change) {
        Deferral deferral = change.deferrable() == null
                ? key.deferral()
                : Deferral.of(change.deferrable(), Boolean.TRUE.equals(change.initiallyDeferred()));
        boolean enforced = change.enforced() == null ? key.enforced() : change.enforced();
        boolean begins = enforced && !key.enforced();
        names.lock(key.referencedTableOid(), LockMode.SHARE_ROW_EXCLUSIVE);
        put(key.withState(deferral, begins || (enforced && key.validated()), enforced));
        if (begins) {
            ReferencedKeys.validate(context, key);
        }
    }

    /** After columns of the table have changed their types: checks the keys on either side that use them. */
    void revalidate(int tableOid, Set<Integer> changedColumns) {
        Table table = context.table(tableOid);
        Set<ForeignKey> affected = new LinkedHashSet<>();
        table.foreignKeys().stream()
                .filter(key -> !Collections.disjoint(key.columns(), changedColumns))
                .forEach(affected::add);
        table.inboundKeys().stream()
                .filter(key -> !Collections.disjoint(key.referencedColumns(), changedColumns))
                .forEach(affected::add);
        for (ForeignKey key : affected) {
            int otherOid = key.tableOid() == tableOid ? key.referencedTableOid() : key.tableOid();
            if (names.lock(otherOid, LockMode.ACCESS_EXCLUSIVE)) {
                PendingEvents.of(context).requireNone(context.table(otherOid), "ALTER TABLE");
                checkTypes(context.table(key.tableOid()), context.table(key.referencedTableOid()), key);
                if (key.validated()) {
                    ReferencedKeys.validate(context, key);
                }
            }
        }
    }

    /** ENABLE or DISABLE TRIGGER ALL covers what the table does for foreign keys, on either side. */
    void setFiring(int tableOid, Trigger.Firing firing) {
        for (ForeignKey key : context.table(tableOid).foreignKeys()) {
            put(key.withFiring(firing, key.actionFiring()));
        }
        // The record lives in the referencing table, which another command must not replace meanwhile.
        for (ForeignKey key : context.table(tableOid).inboundKeys()) {
            names.lock(key.tableOid(), LockMode.SHARE_UPDATE_EXCLUSIVE);
        }
        for (ForeignKey key : context.table(tableOid).inboundKeys()) {
            put(key.withFiring(key.checkFiring(), firing));
        }
        new Referrals(context).setFiring(tableOid, firing);
    }

    private void put(ForeignKey key) {
        context.sessionCatalog().put(context.table(key.tableOid()).withForeignKey(key));
    }

    private Table lockReferenced(QualifiedName name) {
        if (names.lockRelation(name, LockMode.SHARE_ROW_EXCLUSIVE) instanceof Table table
                && !table.isMaterializedView()) {
            return table;
        }
        throw new DatabaseException(
                SqlState.WRONG_OBJECT_TYPE, "referenced relation " + Errors.quote(name.name()) + " is not a table");
    }

    /** Referenced rows must last as long as the rows that refer to them. */
    private void requireLasting(Table child, Table parent) {
        boolean temporary = context.catalog().isTemporary(child.schemaOid());
        if (temporary != context.catalog().isTemporary(parent.schemaOid()) || (child.logged() && !parent.logged())) {
            String kind = temporary ? "temporary" : child.logged() ? "permanent" : "unlogged";
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "constraints on " + kind + " tables may reference only "
                            + (kind.equals("unlogged") ? "permanent or unlogged" : kind) + " tables");
        }
    }

    private static List<Integer> positions(Table table, List<Identifier> columns) {
        List<Integer> positions = new ArrayList<>();
        for (Identifier column : columns) {
            if (ColumnRules.isSystemColumn(column.name())) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "system columns cannot be used in foreign keys");
            }
            int position = table.columnPosition(column.name());
            if (position < 0) {
                throw new DatabaseException(
                        SqlState.UNDEFINED_COLUMN,
                        "column " + Errors.quote(column.name())
                                + " referenced in foreign key constraint does not exist");
            }
            if (positions.size() == MAX_COLUMNS) {
                throw new DatabaseException(
                        SqlState.TOO_MANY_COLUMNS, "cannot have more than " + MAX_COLUMNS + " keys in a foreign key");
            }
            positions.add(position);
        }
        return List.copyOf(positions);
    }

    private Index primaryKey(Table parent) {
        Index index = parent.primaryKey();
        if (index == null || !PartitionTrees.isIndexComplete(context.catalog(), parent, index.oid())) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "there is no primary key for referenced table " + Errors.quote(parent.name()));
        }
        if (index.deferral().isDeferrable()) {
            throw deferrable("primary key", parent);
        }
        return index;
    }

    private Index uniqueIndex(Table parent, List<Integer> columns, ConstraintDefinition.ForeignKey rule) {
        if (rule.period() != rule.referencedPeriod()) {
            throw periodOnOneSide(rule);
        }
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new DatabaseException(
                    SqlState.INVALID_FOREIGN_KEY, "foreign key referenced-columns list must not contain duplicates");
        }
        boolean sawDeferrable = false;
        for (Index index : parent.indexes().stream().filter(Index::isValid).toList()) {
            List<Integer> keys = keyColumns(index);
            boolean isKey = rule.period()
                    ? index.isTemporal() && keys.getLast().equals(columns.getLast())
                    : index.unique() || index.isTemporal();
            if (isKey
                    && index.isPlain()
                    && keys.size() == columns.size()
                    && keys.containsAll(columns)
                    && PartitionTrees.isIndexComplete(context.catalog(), parent, index.oid())) {
                if (!index.deferral().isDeferrable()) {
                    return index;
                }
                sawDeferrable = true;
            }
        }
        throw sawDeferrable
                ? deferrable("unique constraint", parent)
                : new DatabaseException(
                        SqlState.INVALID_FOREIGN_KEY,
                        "there is no unique constraint matching given keys for referenced table "
                                + Errors.quote(parent.name()));
    }

    private static List<Integer> keyColumns(Index index) {
        return index.keys().stream().map(Index.Key::column).toList();
    }

    private static DatabaseException deferrable(String kind, Table parent) {
        return new DatabaseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                "cannot use a deferrable " + kind + " for referenced table " + Errors.quote(parent.name()));
    }

    private static void checkGeneratedColumns(Table child, ForeignKey key) {
        boolean updates = key.onUpdate() != ForeignKey.Action.NO_ACTION && key.onUpdate() != ForeignKey.Action.RESTRICT;
        boolean clears =
                key.onDelete() == ForeignKey.Action.SET_NULL || key.onDelete() == ForeignKey.Action.SET_DEFAULT;
        for (int position : key.columns()) {
            Errors.refuseIf(
                    child.columns().get(position).generation() == Column.Generation.VIRTUAL && !updates && !clears,
                    "a foreign key on a virtual generated column");
            if (child.columns().get(position).isGenerated() && (updates || clears)) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        "invalid ON " + (updates ? "UPDATE" : "DELETE")
                                + " action for foreign key constraint containing generated column");
            }
        }
    }

    private void checkTypes(Table child, Table parent, ForeignKey key) {
        if (key.columns().size() != key.referencedColumns().size()) {
            throw new DatabaseException(
                    SqlState.INVALID_FOREIGN_KEY,
                    "number of referencing and referenced columns for foreign key disagree");
        }
        for (int n = 0; n < key.columns().size(); n++) {
            Column from = child.columns().get(key.columns().get(n));
            Column to = parent.columns().get(key.referencedColumns().get(n));
            if (!Collation.orderAlike(from.type(), to.type())
                    && !(Collation.isDeterministic(from.type()) && Collation.isDeterministic(to.type()))) {
                throw new DatabaseException(
                                SqlState.COLLATION_MISMATCH,
                                "foreign key constraint " + Errors.quote(key.name()) + " cannot be implemented")
                        .detail("If either key column has a nondeterministic collation, both must have the same one.");
            }
            if (!ReferencedKeys.canRefer(context, from.type(), to.type())) {
                boolean comparable = from.type().category() == TypeCategory.DATE_TIME
                        && context.instance().service(Builtins.class).operator("=", from.type(), to.type()) != null;
                Errors.refuseIf(comparable, "a foreign key from " + from.type() + " to " + to.type());
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                "foreign key constraint " + Errors.quote(key.name()) + " cannot be implemented")
                        .detail("Key columns " + Errors.quote(from.name()) + " of the referencing table and "
                                + Errors.quote(to.name()) + " of the referenced table are of incompatible types: "
                                + from.type() + " and " + to.type() + ".");
            }
        }
    }
}
