package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.View;
import gajah.sql.command.access.Owners;
import gajah.sql.command.access.Policies;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/**
 * ALTER TABLE, and ALTER of the other relations. Each action is carried out in full before the next, so the catalog
 * and the rows agree between any two.
 */
public final class AlterTableCommand {
    /** The parameters that statements in progress rely on. */
    private static final Set<String> CHANGE_MEANING =
            Set.of("security_barrier", "security_invoker", "check_option", "user_catalog_table");

    /** As in PostgreSQL: first what is dropped, then all changes of type at once, then new columns, then the rest. */
    private enum Pass {
        DROP,
        CHANGE_TYPES,
        ADD_COLUMNS,
        ADD_KEYS,
        OTHER
    }

    private final Context context;
    private final TableEditor editor;
    private final ColumnActions columns;
    private final ConstraintActions constraints;

    private AlterTableCommand(Context context, Table table) {
        this.context = context;
        editor = new TableEditor(context, table);
        constraints = new ConstraintActions(context, editor);
        columns = new ColumnActions(context, editor, constraints);
    }

    public static void run(Context context, Definition.AlterTable alter) {
        Names names = new Names(context);
        boolean renamesIndex = alter.kind() == Definition.ObjectKind.INDEX
                && alter.actions().getFirst() instanceof AlterAction.Rename
                && names.find(alter.name()) instanceof TableIndex;
        Relation relation = names.findAndLock(
                alter.name(), renamesIndex ? LockMode.SHARE_UPDATE_EXCLUSIVE : lockMode(alter.actions()));
        if (relation == null) {
            if (names.isCompositeType(alter.name())) {
                throw new DatabaseException(
                                SqlState.WRONG_OBJECT_TYPE,
                                Errors.quote(alter.name().name()) + " is a composite type")
                        .hint("Use ALTER TYPE instead.");
            }
            Errors.failOrSkip(context, alter.ifExists(), names.missingRelation(alter.name()));
            return;
        }
        String kind = alter.kind().toString().toLowerCase(Locale.ROOT);
        boolean anyKind = alter.kind() == Definition.ObjectKind.TABLE
                || (alter.kind() == Definition.ObjectKind.INDEX
                        && alter.actions().stream().allMatch(AlterAction.Rename.class::isInstance));
        if (!anyKind && !kind.equals(ObjectDescriptions.kindOf(relation))) {
            throw Errors.isNot(relation.name(), Errors.withArticle(kind));
        }
        names.requireNotInUse(relation, "ALTER TABLE");
        ConcurrentDetach.requireNotPending(relation);
        if (relation instanceof Table parent
                && alter.actions().getFirst() instanceof AlterAction.DetachPartition detach
                && detach.mode() != AlterAction.DetachPartition.Mode.AT_ONCE) {
            new ConcurrentDetach(context, parent).run(detach);
            return;
        }
        applyInPasses(context, alter, relation);
    }

    private static void applyInPasses(Context context, Definition.AlterTable alter, Relation relation) {
        Family family = relation instanceof Table table && !table.isMaterializedView()
                ? new Family(
                        context,
                        table,
                        alter.only(),
                        alter.actions().stream().allMatch(Family::leavesDescendantsAlone),
                        lockMode(alter.actions()))
                : null;
        List<TypeChanges> typeChanges = family == null ? List.of() : typeChanges(context, family, alter.actions());
        for (Pass pass : Pass.values()) {
            if (pass == Pass.CHANGE_TYPES && family != null) {
                typeChanges.forEach(TypeChanges::apply);
                typeChanges.forEach(TypeChanges::validate);
                continue;
            }
            for (AlterAction action : alter.actions()) {
                if (passOf(action) == pass && family != null) {
                    family.apply(action, (table, each) -> apply(context, table, each));
                } else if (passOf(action) == pass) {
                    apply(context, Objects.requireNonNull(context.catalog().relation(relation.oid())), action);
                }
            }
        }
    }

    private static List<TypeChanges> typeChanges(Context context, Family family, List<AlterAction> actions) {
        for (AlterAction action : actions) {
            if (action instanceof AlterAction.SetType set) {
                family.requireWholeColumn(set.column(), "alter");
                family.reached().forEach(table -> Partitions.requireOutsideKey(table, set.column(), "alter"));
            }
        }
        return family.reached().stream()
                .map(table -> new TypeChanges(context, table, actions))
                .toList();
    }

    /** Each of these modes keeps out all others who change the definition, CREATE INDEX too. */
    private static LockMode lockMode(List<AlterAction> actions) {
        LockMode strongest = LockMode.SHARE_UPDATE_EXCLUSIVE;
        for (AlterAction action : actions) {
            LockMode mode = switch (action) {
                case AlterAction.SetParameters set
                when set.parameters().stream().noneMatch(option -> CHANGE_MEANING.contains(option.name())) ->
                    LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.SetStatistics set -> LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.ClusterOn cluster -> LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.ValidateConstraint validate -> LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.AttachPartition attach -> LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.DetachPartition detach
                when detach.mode() != AlterAction.DetachPartition.Mode.AT_ONCE -> LockMode.SHARE_UPDATE_EXCLUSIVE;
                case AlterAction.SetFiring set -> LockMode.SHARE_ROW_EXCLUSIVE;
                case AlterAction.AddConstraint add
                when add.constraint().rule() instanceof ConstraintDefinition.ForeignKey -> LockMode.SHARE_ROW_EXCLUSIVE;
                default -> LockMode.ACCESS_EXCLUSIVE;
            };
            strongest = mode.compareTo(strongest) > 0 ? mode : strongest;
        }
        return strongest;
    }

    private static Pass passOf(AlterAction action) {
        return switch (action) {
            case AlterAction.DropColumn drop -> Pass.DROP;
            case AlterAction.DropConstraint drop -> Pass.DROP;
            case AlterAction.DropIdentity drop -> Pass.DROP;
            case AlterAction.DropExpression drop -> Pass.DROP;
            case AlterAction.SetDefault set when set.value() == null -> Pass.DROP;
            case AlterAction.SetNotNull set -> set.notNull() ? Pass.ADD_KEYS : Pass.DROP;
            case AlterAction.SetType set -> Pass.CHANGE_TYPES;
            case AlterAction.AddColumn add -> Pass.ADD_COLUMNS;
            case AlterAction.AddConstraint add
            when add.constraint().rule() instanceof ConstraintDefinition.Unique -> Pass.ADD_KEYS;
            default -> Pass.OTHER;
        };
    }

    /** The actions that more than tables take. */
    private static void apply(Context context, Relation relation, AlterAction action) {
        switch (action) {
            case AlterAction.Rename(String name) -> new Renames(context).rename(relation, name);
            case AlterAction.SetSchema(String schema) -> new Renames(context).move(relation, schema);
            case AlterAction.SetOwner owner -> new Owners(context).changeRelation(relation, owner.role());
            case AlterAction.RenameColumn rename
            when relation instanceof Tabular tabular ->
                new Renames(context).renameColumn(tabular, rename.column(), rename.newName());
            case AlterAction.SetParameters set
            when relation instanceof TableIndex(Table table, Index index) ->
                context.sessionCatalog()
                        .put(table.withIndex(
                                index.withOptions(options(index.options(), set, StorageParameters.Owner.INDEX))));
            case AlterAction.SetParameters set
            when relation instanceof View view ->
                new Views(context).setOptions(view, options(view.options(), set, StorageParameters.Owner.VIEW));
            case AlterAction.SetKeyStatistics set
            when relation instanceof TableIndex index -> new Indexes(context).setStatistics(index, set);
            case AlterAction.SetStatistics set
            when relation instanceof TableIndex ->
                throw DatabaseException.unsupported("naming a column of an index other than by its number");
            case AlterAction.AttachPartition attach
            when relation instanceof TableIndex && attach.values() != null ->
                throw new DatabaseException(
                        SqlState.INVALID_OBJECT_DEFINITION,
                        Errors.quote(relation.name()) + " is not a partitioned table");
            case AlterAction.AttachPartition attach
            when relation instanceof TableIndex index -> new PartitionCopies(context).attach(index, attach.name());
            case AlterAction.SetDefault set
            when relation instanceof View view -> new Views(context).setDefault(view, set);
            case AlterAction.SetLogged set
            when relation instanceof Sequence sequence -> new Sequences(context).setLogged(sequence, set.logged());
            default -> {
                if (!(relation instanceof Table table) || (table.isMaterializedView() && !isAboutStorage(action))) {
                    throw Errors.notFor(
                            "this ALTER action cannot be performed on relation " + Errors.quote(relation.name()),
                            relation);
                }
                new AlterTableCommand(context, table).apply(action);
            }
        }
    }

    private static boolean isAboutStorage(AlterAction action) {
        return action instanceof AlterAction.SetParameters
                || action instanceof AlterAction.SetStatistics
                || action instanceof AlterAction.SetColumnParameters
                || action instanceof AlterAction.SetStorage
                || action instanceof AlterAction.SetCompression
                || action instanceof AlterAction.SetReplicaIdentity
                || action instanceof AlterAction.ClusterOn;
    }

    private static List<String> options(
            List<String> existing, AlterAction.SetParameters set, StorageParameters.Owner owner) {
        return set.reset()
                ? StorageParameters.reset(existing, set.parameters())
                : StorageParameters.set(existing, set.parameters(), owner);
    }

    private void apply(AlterAction action) {
        switch (action) {
            case AlterAction.AddColumn add -> columns.add(add);
            case AlterAction.DropColumn drop -> columns.drop(drop);
            case AlterAction.SetDefault set -> columns.setDefault(set);
            case AlterAction.AddIdentity add -> columns.addIdentity(add);
            case AlterAction.SetIdentity set -> columns.setIdentity(set);
            case AlterAction.DropIdentity drop -> columns.dropIdentity(drop);
            case AlterAction.SetExpression set -> columns.setExpression(set);
            case AlterAction.DropExpression drop -> columns.dropExpression(drop);
            case AlterAction.SetStatistics set -> columns.setStatistics(set);
            case AlterAction.SetStorage set -> editor.setStorage(editor.position(set.column()), set.storage());
            case AlterAction.SetCompression set -> columns.setCompression(set);
            case AlterAction.SetColumnParameters set -> columns.setOptions(set);
            case AlterAction.SetKeyStatistics set ->
                throw DatabaseException.unsupported("naming a column of a table by its number");
            case AlterAction.SetOfType set -> editor.replace(new TypedTables(context).withType(table(), set.type()));
            case AlterAction.SetNotNull set -> constraints.setNotNull(editor.position(set.column()), set.notNull());
            case AlterAction.AddConstraint add -> constraints.add(add.constraint());
            case AlterAction.DropConstraint drop -> constraints.drop(drop);
            case AlterAction.RenameConstraint rename -> constraints.rename(rename);
            case AlterAction.ValidateConstraint validate -> constraints.validate(validate.name());
            case AlterAction.AlterConstraint alter -> constraints.alter(alter);
            case AlterAction.SetFiring set ->
                editor.inCatalog(() -> new Triggers(context).setFiring(table().oid(), set));
            case AlterAction.SetReplicaIdentity set -> setReplicaIdentity(set);
            case AlterAction.SetParameters set ->
                editor.replace(table().withOptions(options(table().options(), set, StorageParameters.Owner.TABLE)));
            case AlterAction.SetLogged set -> setLogged(set.logged());
            case AlterAction.SetRowSecurity set -> new Policies(context).setRowSecurity(table(), set);
            case AlterAction.ClusterOn cluster ->
                editor.replace(table().withClusterIndex(
                                cluster.index() == null
                                        ? 0
                                        : Rebuilds.clusterIndex(context, table(), cluster.index())
                                                .oid()));
            case AlterAction.SetParent set
            when set.inherit() -> {
                Parentage parentage = new Parentage(context, editor);
                parentage.attach(parentage.lockParent(set.parent()));
            }
            case AlterAction.SetParent set ->
                new Parentage(context, editor)
                        .detach(new Names(context).lockRelation(set.parent(), LockMode.ACCESS_SHARE));
            case AlterAction.AttachPartition attach ->
                editor.inCatalog(() -> new Partitions(context)
                        .attach(table(), attach.name(), Objects.requireNonNull(attach.values())));
            case AlterAction.DetachPartition detach ->
                editor.inCatalog(() -> new Partitions(context).detach(table(), detach));
            case AlterAction.SetType set -> throw new AssertionError("has a pass of its own");
            case AlterAction.RenameColumn rename -> throw new AssertionError("not only for tables");
            case AlterAction.Rename rename -> throw new AssertionError("not only for tables");
            case AlterAction.SetSchema set -> throw new AssertionError("not only for tables");
            case AlterAction.SetOwner set -> throw new AssertionError("not only for tables");
        }
        editor.save();
    }

    private Table table() {
        return editor.table();
    }

    private void setLogged(boolean logged) {
        Table table = table();
        String name = Errors.quote(table.name());
        if (context.catalog().isTemporary(table.schemaOid())) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot change logged status of table " + name + " because it is temporary");
        }
        if (table.logged() == logged) {
            return;
        }
        if (!logged && !PublicationMember.of(context.catalog(), table).isEmpty()) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot change table " + name + " to unlogged because it is part of a publication");
        }
        // A logged table must not refer to rows that a crash takes away.
        for (ForeignKey key : logged ? table.foreignKeys() : table.inboundKeys()) {
            Table other = context.table(logged ? key.referencedTableOid() : key.tableOid());
            if (other.oid() != table.oid() && other.logged() != logged) {
                throw new DatabaseException(
                        SqlState.INVALID_TABLE_DEFINITION,
                        "could not change table " + name + " to "
                                + (logged
                                        ? "logged because it references unlogged"
                                        : "unlogged because it references logged")
                                + " table " + Errors.quote(other.name()));
            }
        }
        SchemaEvents.rewriting(context, table, SchemaEvents.PERSISTENCE);
        TableFiles.dropAtCommit(context, table);
        editor.replace(TableFiles.copy(context, table.withLogged(logged)));
        Sequences sequences = new Sequences(context);
        Attachments.lockSequencesOf(context, table).forEach(sequence -> sequences.setLogged(sequence, logged));
    }

    private void setReplicaIdentity(AlterAction.SetReplicaIdentity set) {
        int indexOid = set.index() == null ? 0 : identityIndex(set.index()).oid();
        editor.replace(table().withReplicaIdentity(
                        Table.ReplicaIdentity.valueOf(set.kind().name()), indexOid));
    }

    private Index identityIndex(String name) {
        Index index = new Names(context).indexOf(table(), name);
        if (!index.unique() && !index.isTemporal()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot use non-unique index " + Errors.quote(name) + " as replica identity");
        }
        Errors.refuseIf(
                !index.isPlain() || index.deferral().isDeferrable(),
                "a partial, deferrable or expression index as replica identity");
        for (Index.Key key : index.keys()) {
            Column column = editor.column(key.column());
            if (!column.hasNoNulls()) {
                throw new DatabaseException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "index " + Errors.quote(name) + " cannot be used as replica identity because column "
                                + Errors.quote(column.name()) + " is nullable");
            }
        }
        return index;
    }
}
