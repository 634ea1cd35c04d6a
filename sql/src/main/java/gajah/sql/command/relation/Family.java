package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Carries an action of ALTER TABLE from a table to its descendants, and refuses what would part a child from its
 * parents.
 */
public final class Family {
    private final Context context;
    private final int rootOid;
    private final boolean only;

    /** Locked; each comes after those of its parents that are here. */
    private final List<Integer> descendants;

    /** With {@code alone}, no action concerns the descendants, so they are not locked. */
    Family(Context context, Table root, boolean only, boolean alone, LockMode mode) {
        this.context = context;
        this.only = only;
        rootOid = root.oid();
        descendants = alone ? List.of() : lockDescendants(context, root, mode);
        for (int oid : descendants) {
            if (!only) {
                context.access().requireOwner(context.table(oid));
            }
            new Names(context).requireNotInUse(context.table(oid), "ALTER TABLE");
            Errors.refuseIf(
                    context.isOthersTemporary(context.table(oid).schemaOid()),
                    "altering a temporary table of another session");
        }
    }

    public static List<Integer> lockDescendants(Context context, Table table, LockMode mode) {
        List<Integer> childrenFirst = new ArrayList<>();
        visit(context, table, mode, new HashSet<>(), childrenFirst);
        return childrenFirst.reversed();
    }

    private static void visit(
            Context context, Table table, LockMode mode, Set<Integer> seen, List<Integer> childrenFirst) {
        for (int oid : table.childOids().reversed()) {
            // Another session's temporary child is listed, to be skipped or refused, but its owner must not have to
            // wait.
            if (!seen.contains(oid)
                    && ((context.catalog().table(oid) instanceof Table listed
                                    && context.isOthersTemporary(listed.schemaOid()))
                            || new Names(context).lock(oid, mode))
                    && context.catalog().table(oid) instanceof Table child
                    && child.lineage().parentOids().contains(table.oid())) {
                seen.add(oid);
                visit(context, child, mode, seen, childrenFirst);
                childrenFirst.add(oid);
            }
        }
    }

    /** The root, and the descendants unless the statement says ONLY. */
    List<Table> reached() {
        List<Table> tables = new ArrayList<>(List.of(context.table(rootOid)));
        (only ? List.<Integer>of() : descendants).forEach(oid -> tables.add(context.table(oid)));
        return tables;
    }

    /** For a change of a column's name or type, which all that have the column must share. */
    void requireWholeColumn(String column, String verb) {
        requireOwnColumn(column, verb);
        requireAll(
                context.table(rootOid).columnPosition(column) >= 0,
                "inherited column " + Errors.quote(column) + " must be changed in child tables too");
        for (int oid : descendants) {
            for (Table parent : Parentage.parentsOf(context, context.table(oid))) {
                if (parent.oid() != rootOid
                        && !descendants.contains(parent.oid())
                        && parent.columnPosition(column) >= 0) {
                    throw Errors.invalidTable("cannot " + verb + " inherited column " + Errors.quote(column)
                            + " of relation " + Errors.quote(context.table(oid).name()));
                }
            }
        }
    }

    private void requireOwnColumn(String column, String verb) {
        if (Parentage.inheritsColumn(context, context.table(rootOid), column)) {
            throw Errors.invalidTable("cannot " + verb + " inherited column " + Errors.quote(column));
        }
    }

    private void requireAll(boolean concernsChildren, String message) {
        if (concernsChildren && only && !descendants.isEmpty()) {
            throw Errors.invalidTable(message);
        }
    }

    static boolean leavesDescendantsAlone(AlterAction action) {
        return action instanceof AlterAction.AttachPartition
                || action instanceof AlterAction.DetachPartition
                || action instanceof AlterAction.SetParameters
                || action instanceof AlterAction.SetOwner
                || action instanceof AlterAction.ClusterOn;
    }

    /** The function carries out an action on one table. */
    void apply(AlterAction action, BiConsumer<Table, AlterAction> one) {
        Table before = context.table(rootOid);
        Partitions.checkAction(before, action, only);
        TypedTables.checkAction(before, action);
        checkNotNulls(before, action);
        if (before.partitionKey() == null
                && descendants.isEmpty()
                && before.lineage().parentOids().isEmpty()) {
            one.accept(before, action);
            return;
        }
        carryOut(before, action, one);
        if (before.partitionKey() != null && Partitions.changesIdentity(action)) {
            shareIdentities(context.table(rootOid));
        }
        if (!only) {
            new PartitionCopies(context).spread(before);
        }
    }

    private void checkNotNulls(Table root, AlterAction action) {
        switch (action) {
            case AlterAction.SetNotNull set when set.notNull() && !only -> requireShared(reached(), set.column());
            case AlterAction.AlterConstraint alter
            when Boolean.FALSE.equals(alter.noInherit()) ->
                root.columns().stream()
                        .filter(column -> alter.name().equals(column.notNullName()))
                        .forEach(column -> requireShared(
                                descendants.stream().map(context::table).toList(), column.name()));
            case AlterAction.AddConstraint(ConstraintDefinition added)
            when only -> {
                if (added.rule() instanceof ConstraintDefinition.NotNull(String column)) {
                    requireAll(
                            !added.attributes().noInherit() && root.sharedNotNull(column) == null,
                            "constraint must be added to child tables too");
                } else if (added.rule() instanceof ConstraintDefinition.Unique key && key.primary()) {
                    root.childOids()
                            .forEach(oid -> key.columns()
                                    .forEach(column -> requireFitForKey(context.table(oid), column.name())));
                }
            }
            default -> {}
        }
    }

    private static void requireShared(List<Table> tables, String name) {
        for (Table table : tables) {
            int position = table.columnPosition(name);
            if (position >= 0 && table.columns().get(position).notNull() && table.sharedNotNull(name) == null) {
                throw Parentage.noInheritStatus(
                        SqlState.FEATURE_NOT_SUPPORTED, table, table.columns().get(position));
            }
        }
    }

    /** A primary key that leaves the children as they are needs them to have no NULLs already. */
    private static void requireFitForKey(Table child, String name) {
        int position = child.columnPosition(name);
        if (position >= 0 && !child.columns().get(position).notNull()) {
            // PostgreSQL gives this one no code of its own.
            throw new DatabaseException(
                    SqlState.INTERNAL_ERROR,
                    "column " + Errors.quote(name) + " of table " + Errors.quote(child.name())
                            + " is not marked NOT NULL");
        }
        if (position >= 0
                && (child.sharedNotNull(name) == null
                        || !child.columns().get(position).hasNoNulls())) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot create primary key on column " + Errors.quote(name))
                    .detail("The not-null constraint of table " + Errors.quote(child.name())
                            + " is NO INHERIT or NOT VALID.");
        }
    }

    private void shareIdentities(Table parent) {
        context.catalog()
                .partitions(parent)
                .forEach(partition -> new Partitions(context).shareIdentities(parent, partition.oid()));
    }

    private void carryOut(Table root, AlterAction action, BiConsumer<Table, AlterAction> one) {
        switch (action) {
            case AlterAction.DropIdentity drop
            when root.columnPosition(drop.column()) >= 0 -> {
                // The partitions must let go of the sequence first.
                int position = root.columnPosition(drop.column());
                shareIdentities(root.withColumn(
                        position, root.columns().get(position).withGeneration(Column.Generation.NONE, null)));
                one.accept(root, action);
            }
            case AlterAction.AddColumn add -> addColumn(add, one);
            case AlterAction.DropColumn drop when root.columnPosition(drop.column()) >= 0 -> dropColumn(drop);
            case AlterAction.RenameColumn rename -> {
                requireWholeColumn(rename.column(), "rename");
                toAll(action, one);
            }
            case AlterAction.RenameConstraint rename -> renameConstraint(rename, one);
            case AlterAction.SetNotNull set
            when !set.notNull()
                    && Parentage.inheritsNotNull(context, root, set.column())
                    && !root.columns().get(root.columnPosition(set.column())).isIdentity() ->
                throw Errors.invalidTable(
                        "cannot drop inherited not-null constraint of column " + Errors.quote(set.column()));
            case AlterAction.DropConstraint drop
            when isInherited(root, drop.name()) ->
                throw Errors.invalidTable("cannot drop inherited constraint " + Errors.quote(drop.name())
                        + " of relation " + Errors.quote(root.name()));
            case AlterAction.DropExpression drop -> {
                requireOwnColumn(drop.column(), "drop generation expression from");
                Errors.refuseIf(only && !descendants.isEmpty(), "DROP EXPRESSION without the child tables");
                toAll(action, one);
            }
            case AlterAction.SetFiring set
            when root.partitionKey() != null -> {
                one.accept(root, action);
                reached().stream()
                        .skip(1)
                        .forEach(partition -> new Triggers(context).followFiring(partition.oid(), set));
            }
            case AlterAction.SetDefault set -> toAll(action, one);
            case AlterAction.SetExpression set -> toAll(action, one);
            case AlterAction.SetStatistics set -> toAll(action, one);
            case AlterAction.SetStorage set -> toAll(action, one);
            case AlterAction.SetNotNull set -> changeConstraints(action, one);
            case AlterAction.AddConstraint add -> changeConstraints(action, one);
            case AlterAction.DropConstraint drop -> changeConstraints(action, one);
            case AlterAction.AlterConstraint alter -> changeConstraints(action, one);
            case AlterAction.ValidateConstraint validate -> changeConstraints(action, one);
            default -> one.accept(root, action);
        }
    }

    private void toAll(AlterAction action, BiConsumer<Table, AlterAction> one) {
        reached().forEach(listed -> one.accept(context.table(listed.oid()), action));
    }

    private boolean isInherited(Table table, String constraint) {
        return Parentage.inheritsCheck(context, table, constraint)
                || table.columns().stream()
                        .anyMatch(column -> constraint.equals(column.notNullName())
                                && Parentage.inheritsNotNull(context, table, column.name()));
    }

    private void changeConstraints(AlterAction action, BiConsumer<Table, AlterAction> one) {
        Table before = context.table(rootOid);
        one.accept(before, action);
        Table after = context.table(rootOid);
        requireAll(
                after.checks().stream()
                        .anyMatch(
                                check -> !check.noInherit() && !before.checks().contains(check)),
                "constraint must be added to child tables too");
        for (Column column : only && !descendants.isEmpty() && action instanceof AlterAction.SetNotNull
                ? after.columns()
                : List.<Column>of()) {
            Column.NotNull added = column.dropped() ? null : after.sharedNotNull(column.name());
            if (added != null && before.sharedNotNull(column.name()) == null) {
                edit(
                        rootOid,
                        editor -> editor.setLineage(editor.table().lineage().withUnsharedNotNull(added.oid(), true)));
            }
        }
        for (int oid : descendants) {
            edit(
                    oid,
                    editor -> new Parentage(context, editor)
                            .announceMerges(check -> Parentage.check(before, check.name()) == null
                                    && Parentage.check(after, check.name()) != null));
        }
        reconcile(!only && !(action instanceof AlterAction.AlterConstraint));
        announceRepeats(before);
    }

    /** A table that a new check reaches through several parents merges it with itself. */
    private void announceRepeats(Table before) {
        for (Table.Check check : context.table(rootOid).checks()) {
            for (int oid : Parentage.check(before, check.name()) == null ? descendants : List.<Integer>of()) {
                Parentage.parentsOf(context, context.table(oid)).stream()
                        .filter(parent -> Parentage.check(parent, check.name()) != null)
                        .skip(1)
                        .forEach(parent -> Parentage.announceMerge(context, check.name()));
            }
        }
    }

    private void reconcile(boolean dropOrphans) {
        for (int oid : descendants) {
            edit(oid, editor -> {
                Parentage parentage = new Parentage(context, editor);
                parentage.settleOrphans(dropOrphans);
                parentage.borrowConstraints();
            });
        }
    }

    private void edit(int oid, Consumer<TableEditor> change) {
        TableEditor editor = new TableEditor(context, context.table(oid));
        change.accept(editor);
        editor.inCatalog(() -> Comments.removeOrphans(context, oid));
    }

    private void renameConstraint(AlterAction.RenameConstraint rename, BiConsumer<Table, AlterAction> one) {
        Table root = context.table(rootOid);
        if (isInherited(root, rename.name())) {
            throw Errors.invalidTable("cannot rename inherited constraint " + Errors.quote(rename.name()));
        }
        List<Integer> sharing = descendants.stream()
                .filter(oid -> isInherited(context.table(oid), rename.name()))
                .toList();
        requireAll(
                !sharing.isEmpty(),
                "inherited constraint " + Errors.quote(rename.name()) + " must be renamed in child tables too");
        one.accept(root, rename);
        for (int oid : sharing) {
            one.accept(context.table(oid), rename);
            if (Parentage.inheritsCheck(context, context.table(oid), rename.name())
                    && context.table(oid).lineage().parentOids().stream()
                            .anyMatch(parent -> !sharing.contains(parent)
                                    && Parentage.check(context.table(parent), rename.name()) != null)) {
                throw Errors.invalidTable("cannot rename inherited constraint " + Errors.quote(rename.name()));
            }
        }
    }

    private void addColumn(AlterAction.AddColumn add, BiConsumer<Table, AlterAction> one) {
        ColumnDefinition definition = add.column();
        Table before = context.table(rootOid);
        boolean existed = context.table(rootOid).columnPosition(definition.name()) >= 0;
        requireAll(!existed, "column must be added to child tables too");
        one.accept(context.table(rootOid), add);
        if (existed || descendants.isEmpty()) {
            return;
        }
        Column column = context.table(rootOid).columns().getLast();
        if (column.isIdentity() && context.table(rootOid).partitionKey() == null) {
            throw Errors.invalidTable("cannot recursively add identity column to table that has child tables");
        }
        Set<Integer> gained = new HashSet<>(List.of(rootOid));
        for (int oid : descendants) {
            int position = context.table(oid).columnPosition(column.name());
            long merges = context.table(oid).lineage().parentOids().stream()
                    .filter(gained::contains)
                    .count();
            if (position < 0) {
                merges--;
                gained.add(oid);
                edit(
                        oid,
                        editor -> new ColumnActions(context, editor, new ConstraintActions(context, editor))
                                .borrow(column));
            } else if (merges > 0) {
                Parentage.requireSameType(
                        context.table(oid).columns().get(position), column.type(), column.typmod(), "child column ");
            }
            for (; merges > 0; merges--) {
                context.notice(
                        Context.Severity.NOTICE,
                        Errors.notice("merging definition of column " + Errors.quote(column.name()) + " for child "
                                + Errors.quote(context.table(oid).name())));
            }
        }
        reconcile(false);
        announceRepeats(before);
    }

    private void dropColumn(AlterAction.DropColumn drop) {
        String name = drop.column();
        requireOwnColumn(name, "drop");
        reached().forEach(table -> Partitions.requireOutsideKey(table, name, "drop"));
        Set<Integer> losing = new LinkedHashSet<>(List.of(rootOid));
        for (int oid : only ? List.<Integer>of() : descendants) {
            Table child = context.table(oid);
            if (child.lineage().borrowedColumns().contains(child.columnPosition(name))
                    && Parentage.parentsOf(context, child).stream()
                            .allMatch(parent -> losing.contains(parent.oid()) || parent.columnPosition(name) < 0)) {
                losing.add(oid);
            }
        }
        for (int oid : only ? context.table(rootOid).childOids() : List.<Integer>of()) {
            edit(
                    oid,
                    editor -> editor.setLineage(
                            editor.table().lineage().withBorrowedColumn(editor.position(name), false)));
        }
        Removal.dropParts(
                context,
                losing.stream()
                        .map(oid -> new Part(
                                oid, Part.Kind.COLUMN, context.table(oid).columnPosition(name)))
                        .toList(),
                drop.cascade());
        reconcile(false);
    }
}
