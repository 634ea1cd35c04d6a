package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes a table a child of another, or ends that, and keeps in it the constraints that its parents share. */
public final class Parentage {
    private final Context context;
    private final Names names;
    private final TableEditor editor;

    /** The columns whose parents disagree on the default, by position. */
    private final Set<Integer> conflicts = new TreeSet<>();

    Parentage(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
        names = new Names(context);
    }

    private Table table() {
        return editor.table();
    }

    public static List<Table> parentsOf(Context context, Table table) {
        List<Table> parents = new ArrayList<>();
        for (int oid : table.lineage().parentOids()) {
            parents.add(context.table(oid));
        }
        return parents;
    }

    static boolean inheritsColumn(Context context, Table table, String column) {
        return parentsOf(context, table).stream().anyMatch(parent -> parent.columnPosition(column) >= 0);
    }

    static boolean inheritsCheck(Context context, Table table, String name) {
        return parentsOf(context, table).stream()
                .anyMatch(parent -> check(parent, name) instanceof Table.Check check && !check.noInherit());
    }

    static boolean inheritsNotNull(Context context, Table table, String column) {
        return parentsOf(context, table).stream().anyMatch(parent -> parent.sharedNotNull(column) != null);
    }

    static Table.@Nullable Check check(Table table, String name) {
        return table.checks().stream()
                .filter(check -> check.name().equals(name))
                .findAny()
                .orElse(null);
    }

    /** For INHERITS or INHERIT. */
    Table lockParent(QualifiedName name) {
        Relation relation = names.lockRelation(name, LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (!(relation instanceof Table parent) || parent.isMaterializedView()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "inherited relation " + Errors.quote(relation.name()) + " is not a table or foreign table");
        }
        if (context.catalog().isTemporary(parent.schemaOid())
                && !context.catalog().isTemporary(table().schemaOid())) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot inherit from temporary relation " + Errors.quote(parent.name()));
        }
        if (parent.partitionKey() != null || parent.partitionBound() != null) {
            throw Partitions.wrongKind(
                    "cannot inherit from " + (parent.partitionKey() == null ? "partition " : "partitioned table ")
                            + Errors.quote(parent.name()));
        }
        return parent;
    }

    private void link(Table parent) {
        if (table().lineage().parentOids().contains(parent.oid())) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_TABLE,
                    "relation " + Errors.quote(parent.name()) + " would be inherited from more than once");
        }
        TriggerRules.checkAsChild(table(), parent.partitionKey() != null);
        editor.setLineage(table().lineage().withParent(parent.oid(), true));
    }

    /** For a new table, before its own columns. */
    void inheritColumns(Table parent) {
        link(parent);
        parent.checks().forEach(check -> editor.constraints().reserveName(check.name()));
        for (Column column : parent.columns()) {
            if (!column.dropped()) {
                inherit(column);
            }
        }
    }

    private void inherit(Column column) {
        int position = table().columnPosition(column.name());
        if (position < 0) {
            position = editor.borrowColumn(column);
        } else {
            context.notice(
                    Context.Severity.NOTICE,
                    Errors.notice("merging multiple inherited definitions of column " + Errors.quote(column.name())));
            requireSameType(editor.column(position), column.type(), column.typmod(), "inherited column ");
            requireSameStorage(editor.column(position), column, "inherited column ");
            editor.setCompression(position, column.compression());
            if (editor.column(position).isGenerated() != column.isGenerated()) {
                throw mismatch("inherited column " + Errors.quote(column.name()) + " has a generation conflict");
            }
        }
        StoredExpression value = column.isIdentity() ? null : column.defaultValue();
        Column earlier = editor.column(position);
        if (value != null && earlier.defaultValue() == null) {
            // Its positions are the parent's until finishColumns has analyzed it again.
            editor.setColumn(position, earlier.withGeneration(column.generation(), value));
            editor.setDefaultLater(position, StoredExpressions.parse(value));
        } else if (value != null && !value.sql().equals(earlier.defaultSql())) {
            conflicts.add(position);
        }
    }

    static void requireSameType(Column column, Type type, int typmod, String subject) {
        if (column.type().oid() != type.oid() || column.typmod() != typmod) {
            throw mismatch(subject + Errors.quote(column.name()) + " has a type conflict")
                    .detail(column.type().displayName(column.typmod()) + " versus " + type.displayName(typmod));
        }
        requireSameCollation(column, type, subject + Errors.quote(column.name()) + " has a collation conflict");
    }

    private static void requireSameCollation(Column column, Type type, String message) {
        Collation own = Objects.requireNonNullElse(column.type().collation(), Collation.DEFAULT);
        if (own.oid()
                != Objects.requireNonNullElse(type.collation(), Collation.DEFAULT)
                        .oid()) {
            throw new DatabaseException(SqlState.COLLATION_MISMATCH, message);
        }
    }

    static void requireSameStorage(Column column, Column other, String subject) {
        if (column.storage() != other.storage()) {
            throw mismatch(subject + Errors.quote(column.name()) + " has a storage parameter conflict")
                    .detail(column.storage() + " versus " + other.storage());
        }
    }

    /** After the new table's own columns. */
    void checkColumns() {
        for (int position : conflicts) {
            if (!editor.columns().hasOwnValue(position)) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_DEFINITION,
                                "column " + Errors.quote(editor.column(position).name())
                                        + " inherits conflicting default values")
                        .hint("To resolve the conflict, specify a default explicitly.");
            }
        }
        for (Table parent : parentsOf(context, table())) {
            requireColumnsOf(parent, SqlState.INVALID_COLUMN_DEFINITION);
        }
    }

    private void requireColumnsOf(Table parent, SqlState generationFault) {
        for (Column column : parent.columns()) {
            if (column.dropped()) {
                continue;
            }
            String name = Errors.quote(column.name());
            int position = table().columnPosition(column.name());
            if (position < 0) {
                throw mismatch("child table is missing column " + name);
            }
            Column own = editor.column(position);
            if (own.type().oid() != column.type().oid() || own.typmod() != column.typmod()) {
                throw mismatch(
                        "child table " + Errors.quote(table().name()) + " has different type for column " + name);
            }
            requireSameCollation(
                    own,
                    column.type(),
                    "child table " + Errors.quote(table().name()) + " has different collation for column " + name);
            if ((own.isGenerated() || column.isGenerated()) && own.generation() != column.generation()) {
                throw new DatabaseException(
                        generationFault,
                        "column " + name + " must be generated in the child table just as it is in the parent");
            }
        }
    }

    /** Tells of those of the table's checks that are about to count as inherited too. */
    void announceMerges(Predicate<Table.Check> isNew) {
        for (Table.Check check : table().checks()) {
            if (isNew.test(check) && inheritsCheck(context, table(), check.name())) {
                for (Table parent : parentsOf(context, table())) {
                    if (check(parent, check.name()) instanceof Table.Check shared && !shared.noInherit()) {
                        requireMergeable(table(), check, shared);
                        requireValidated(check, shared);
                    }
                }
                announceMerge(context, check.name());
            }
        }
    }

    private void requireValidated(Table.Check own, Table.Check shared) {
        if (shared.validated() && !own.validated()) {
            throw conflict(own.name(), "NOT VALID");
        }
    }

    private DatabaseException conflict(String constraint, String kind) {
        return new DatabaseException(
                SqlState.INVALID_OBJECT_DEFINITION,
                "constraint " + Errors.quote(constraint) + " conflicts with " + kind + " constraint on child table "
                        + Errors.quote(table().name()));
    }

    static void announceMerge(Context context, String name) {
        context.notice(
                Context.Severity.NOTICE,
                Errors.notice("merging constraint " + Errors.quote(name) + " with inherited definition"));
    }

    /** Adds what the parents share and the table lacks, and tests its rows against that. */
    void borrowConstraints() {
        for (Table parent : parentsOf(context, table())) {
            for (Column column : parent.columns()) {
                Column.NotNull shared = column.dropped() ? null : parent.sharedNotNull(column.name());
                if (shared != null) {
                    borrow(shared, editor.position(column.name()));
                }
            }
            for (Table.Check check : parent.checks()) {
                if (!check.noInherit()) {
                    borrow(check);
                }
            }
        }
    }

    private void borrow(Column.NotNull shared, int position) {
        Column column = editor.column(position);
        if (column.notNull() && table().sharedNotNull(column.name()) == null) {
            throw editor.isNew()
                    ? mismatch("cannot define not-null constraint with NO INHERIT on column "
                            + Errors.quote(column.name()))
                    : noInheritStatus(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, table(), column);
        }
        if (!column.notNull()) {
            editor.constraints()
                    .setNotNull(
                            position, Constraints.of(table()).containsKey(shared.name()) ? null : shared.name(), false);
            editor.setLineage(table().lineage()
                    .withBorrowedConstraint(
                            Objects.requireNonNull(editor.column(position).notNullConstraint())
                                    .oid(),
                            true));
        }
        if (shared.validated()) {
            new ConstraintActions(context, editor).validateNotNull(position);
        }
    }

    static DatabaseException noInheritStatus(SqlState state, Table table, Column column) {
        return new DatabaseException(
                        state,
                        "cannot change NO INHERIT status of NOT NULL constraint "
                                + Errors.quote(Objects.requireNonNull(column.notNullName())) + " on relation "
                                + Errors.quote(table.name()))
                .hint(
                        "You might need to make the existing constraint inheritable using ALTER TABLE ... ALTER CONSTRAINT ... INHERIT.");
    }

    private void borrow(Table.Check shared) {
        Table.Check own = check(table(), shared.name());
        boolean tested = own != null && own.validated();
        if (own == null) {
            ConstraintDefinition.Attributes attributes =
                    new ConstraintDefinition.Attributes(false, false, true, false, !shared.enforced());
            own = editor.constraints().addCheck(shared.name(), StoredExpressions.parse(shared.condition()), attributes);
            editor.setLineage(table().lineage().withBorrowedConstraint(own.oid(), true));
        } else {
            if (isBorrowed(own.oid()) && shared.enforced() && !own.enforced()) {
                // Another parent gave it first.
                own = own.asEnforced();
                editor.replace(table().withCheck(own));
            }
            requireMergeable(table(), own, shared);
            // A partition has nothing of its own that its parent has too.
            if (table().partitionBound() != null) {
                editor.setLineage(table().lineage().withBorrowedConstraint(own.oid(), true));
            }
        }
        if (shared.validated() && !tested) {
            new TableRows(context).requireSatisfied(table(), own);
            editor.replace(table().withCheck(own.asValidated()));
        }
    }

    static void requireMergeable(Table table, Table.Check own, Table.Check shared) {
        if (!own.sql().equals(shared.sql())) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT,
                    "constraint " + Errors.quote(own.name()) + " for relation",
                    table.name());
        }
        if (own.noInherit() || (shared.enforced() && !own.enforced())) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "constraint " + Errors.quote(own.name()) + " conflicts with inherited constraint on relation "
                            + Errors.quote(table.name()));
        }
    }

    /** What was borrowed and no parent has any more is dropped, or else becomes the table's own. */
    void settleOrphans(boolean drop) {
        for (Table.Check check : table().checks()) {
            if (isBorrowed(check.oid()) && !inheritsCheck(context, table(), check.name())) {
                editor.setLineage(table().lineage().withBorrowedConstraint(check.oid(), false));
                if (drop) {
                    editor.replace(table().withoutCheck(check.oid()));
                }
            }
        }
        for (int position = 0; position < table().columns().size(); position++) {
            Column column = editor.column(position);
            Column.NotNull notNull = column.notNullConstraint();
            if (notNull != null && isBorrowed(notNull.oid()) && !inheritsNotNull(context, table(), column.name())) {
                editor.setLineage(table().lineage().withBorrowedConstraint(notNull.oid(), false));
                if (drop) {
                    editor.setColumn(position, column.withNotNull(null));
                }
            }
            if (table().lineage().borrowedColumns().contains(position)
                    && !inheritsColumn(context, table(), column.name())) {
                editor.setLineage(table().lineage().withBorrowedColumn(position, false));
            }
        }
    }

    private boolean isBorrowed(int constraintOid) {
        return table().lineage().borrowedConstraints().contains(constraintOid);
    }

    /** ALTER TABLE INHERIT. The table must have all that it would inherit. */
    void attach(Table parent) {
        link(parent);
        if (parent.oid() == table().oid()
                || Family.lockDescendants(context, table(), LockMode.ACCESS_SHARE)
                        .contains(parent.oid())) {
            throw new DatabaseException(SqlState.DUPLICATE_TABLE, "circular inheritance not allowed");
        }
        requireColumnsOf(parent, SqlState.DATATYPE_MISMATCH);
        for (Column column : parent.columns()) {
            if (!column.dropped()
                    && parent.sharedNotNull(column.name()) != null
                    && table().sharedNotNull(column.name()) == null) {
                if (editor.column(editor.position(column.name())).notNullName() instanceof String unshared) {
                    throw conflict(unshared, "non-inherited");
                }
                throw mismatch("column " + Errors.quote(column.name()) + " in child table "
                        + Errors.quote(table().name()) + " must be marked NOT NULL");
            }
            if (column.hasNoNulls()
                    && !editor.column(editor.position(column.name())).hasNoNulls()
                    && parent.sharedNotNull(column.name()) != null) {
                throw new DatabaseException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        "the not-null constraint of column " + Errors.quote(column.name())
                                + " is NOT VALID on child table " + Errors.quote(table().name()));
            }
        }
        for (Table.Check shared : parent.checks()) {
            if (shared.noInherit()) {
                continue;
            }
            Table.Check own = check(table(), shared.name());
            if (own == null || !own.sql().equals(shared.sql())) {
                throw mismatch("child table is missing constraint " + Errors.quote(shared.name()));
            }
            requireMergeable(table(), own, shared);
            requireValidated(own, shared);
        }
    }

    /** ALTER TABLE NO INHERIT. */
    void detach(Relation parent) {
        if (!table().lineage().parentOids().contains(parent.oid())) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_TABLE,
                    "relation " + Errors.quote(parent.name()) + " is not a parent of relation "
                            + Errors.quote(table().name()));
        }
        editor.setLineage(table().lineage().withParent(parent.oid(), false));
        settleOrphans(false);
    }

    private static DatabaseException mismatch(String message) {
        return new DatabaseException(SqlState.DATATYPE_MISMATCH, message);
    }
}
