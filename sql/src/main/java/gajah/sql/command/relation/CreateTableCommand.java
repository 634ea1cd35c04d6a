package gajah.sql.command.relation;

import gajah.sql.catalog.Partitioning;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.SessionTemporaries;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.table.TableWriter;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, from definitions or from a query. */
public final class CreateTableCommand {
    private static final int FOREIGN_KEY_RANK = 3;

    private final Context context;
    private final Names names;

    public CreateTableCommand(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(Definition.CreateTable create) {
        if (create.partitionBy() != null
                && create.values() == null
                && !create.parents().isEmpty()) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION, "cannot create partitioned table as inheritance child");
        }
        TableEditor editor = begin(create.header());
        if (editor == null) {
            return;
        }
        reserveConstraintNames(editor, create);

        List<ConstraintDefinition> constraints = new ArrayList<>();
        Parentage parentage = new Parentage(context, editor);
        Table partitioned = create.values() == null
                ? null
                : new Partitions(context).lockParent(create.parents().getFirst(), editor.table());
        if (partitioned == null) {
            create.parents().forEach(name -> parentage.inheritColumns(parentage.lockParent(name)));
        } else {
            parentage.inheritColumns(partitioned);
        }
        List<LikeClause> likes = new ArrayList<>();
        for (Definition.TableElement element : create.elements()) {
            switch (element) {
                case ColumnDefinition column ->
                    constraints.addAll(editor.columns().add(column));
                case ConstraintDefinition constraint -> constraints.add(constraint);
                case Definition.ColumnOptions options ->
                    constraints.addAll(editor.columns().refine(options));
                case Definition.OfType of -> new TypedTables(context).addColumns(editor, of.type());
                case Definition.LikeTable like -> {
                    likes.add(new LikeClause(context, editor, like));
                    likes.getLast().addColumns();
                }
            }
        }
        parentage.checkColumns();
        editor.replace(TableFiles.create(context, editor.table()));
        // An expression may name the table, or its row type.
        if (partitioned == null
                && (editor.hasPendingExpressions()
                        || create.partitionBy() != null
                        || constraints.stream().anyMatch(each -> each.rule() instanceof ConstraintDefinition.Check))) {
            editor.save();
        }
        editor.finishColumns();
        editor.replace(withPartitioning(editor.table(), create, partitioned));
        if (partitioned != null
                && partitioned.primaryKey() != null
                && constraints.stream().anyMatch(each -> rank(each) == 1)) {
            KeyConstraints.requireNoPrimaryKey(
                    partitioned.withName(0, editor.table().name()), 0);
        }
        addConstraints(editor, inOrderOfCreation(constraints), likes, parentage);
        editor.save();
        likes.forEach(LikeClause::addStatisticsAndComments);
        if (partitioned != null) {
            new Partitions(context).join(partitioned.oid(), editor.table().oid());
        }
    }

    /** Foreign keys come last, since they may point to any of the others. */
    private static void addConstraints(
            TableEditor editor, List<ConstraintDefinition> ordered, List<LikeClause> likes, Parentage parentage) {

        ordered.stream()
                .filter(constraint -> rank(constraint) < FOREIGN_KEY_RANK)
                .forEach(editor.constraints()::add);
        likes.forEach(LikeClause::addConstraints);
        parentage.announceMerges(check -> true);
        parentage.borrowConstraints();
        ordered.stream()
                .filter(constraint -> rank(constraint) == FOREIGN_KEY_RANK)
                .forEach(editor.constraints()::add);
    }

    private static void reserveConstraintNames(TableEditor editor, Definition.CreateTable create) {
        for (Definition.TableElement element : create.elements()) {
            if (element instanceof ColumnDefinition column) {
                column.constraints().forEach(editor.constraints()::reserveNameOf);
            } else if (element instanceof ConstraintDefinition constraint) {
                editor.constraints().reserveNameOf(constraint);
            }
        }
    }

    private Table withPartitioning(Table table, Definition.CreateTable create, @Nullable Table parent) {
        PartitionClauses clauses = new PartitionClauses(context);
        Partitioning partitioning = Partitioning.NONE;
        if (parent != null) {
            partitioning = partitioning.withBound(clauses.bound(parent, Objects.requireNonNull(create.values())));
        }
        if (create.partitionBy() != null) {
            Errors.refuseIf(
                    create.header().persistence() == Definition.Persistence.UNLOGGED, "an unlogged partitioned table");
            Errors.refuseIf(
                    !table.lineage().unsharedNotNulls().isEmpty(),
                    "a NO INHERIT not-null constraint on a partitioned table");
            if (!table.options().isEmpty()) {
                throw Partitions.noStorageParameters();
            }

            partitioning = partitioning.withKey(clauses.key(table, create.partitionBy()));
        }
        return table.withPartitioning(partitioning);
    }

    public Result createAs(Definition.CreateTableAs create, String source, Variables variables, Values parameters) {
        TableEditor editor = begin(create.header());
        if (editor == null) {
            return Result.of("CREATE TABLE AS");
        }
        if (!create.withData()) {
            define(
                    editor,
                    create.columns(),
                    Objects.requireNonNullElse(
                            context.prepare(create.query(), source, variables).describe(), List.of()));
            return Result.of("CREATE TABLE AS");
        }
        try (Cursor query = context.prepare(create.query(), source, variables).open(parameters, false)) {
            if (!query.tag().equals("SELECT")) {
                throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "prepared statement is not a SELECT");
            }
            Table table = define(editor, create.columns(), Objects.requireNonNull(query.columns()));
            return Result.counted("SELECT", insertAll(context, query, TableWriter.of(context, table)));
        }
    }

    /** Returns the number of rows. */
    static long insertAll(Context context, Cursor query, TableWriter writer) {
        long rows = 0;
        try (ReadView view = context.transaction().openView()) {
            writer.begin(view);
            for (; query.next(); rows++) {
                writer.insert(query.values(), query.slots());
            }
            writer.flush();
        }
        return rows;
    }

    Table define(TableEditor editor, List<String> givenNames, List<ResultColumn> columns) {
        if (givenNames.size() > columns.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "too many column names were specified");
        }
        for (int n = 0; n < columns.size(); n++) {
            ResultColumn column = columns.get(n);
            editor.addColumn(n < givenNames.size() ? givenNames.get(n) : column.name(), column.type(), column.typmod());
        }
        Table table = TableFiles.create(context, editor.table());
        context.sessionCatalog().put(table);
        return table;
    }

    /** Null if the table exists and the statement allows that. */
    @Nullable
    TableEditor begin(Definition.TableHeader header) {
        int schemaOid = names.creationSchema(header.name(), header.persistence());
        Definition.OnCommit onCommit = header.onCommit();
        if (onCommit != null && !context.catalog().isTemporary(schemaOid)) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "ON COMMIT can only be used on temporary tables");
        }
        String name = header.name().name();
        if (!names.claimRelationName(schemaOid, name, header.ifNotExists())) {
            return null;
        }
        List<String> options = StorageParameters.set(List.of(), header.parameters(), StorageParameters.Owner.TABLE);
        int oid = names.newTabularOid(schemaOid, name);
        if (onCommit != null && onCommit != Definition.OnCommit.PRESERVE_ROWS) {
            context.sessionCatalog()
                    .temporaries()
                    .actions()
                    .put(oid, SessionTemporaries.AtCommit.valueOf(onCommit.name()));
        }
        boolean logged = names.isLogged(schemaOid, header.persistence());
        return new TableEditor(
                context, Table.empty(oid, schemaOid, name, logged).withOptions(options));
    }

    /** Checks, the primary key, unique keys, foreign keys. A key that repeats an earlier one only lends its name. */
    static List<ConstraintDefinition> inOrderOfCreation(List<ConstraintDefinition> constraints) {
        List<ConstraintDefinition> sorted = new ArrayList<>(constraints);
        sorted.sort(Comparator.comparingInt(CreateTableCommand::rank));
        List<ConstraintDefinition> result = new ArrayList<>();
        Map<List<Object>, Integer> placeOfKey = new HashMap<>();
        for (ConstraintDefinition constraint : sorted) {
            if (constraint.rule() instanceof ConstraintDefinition.Unique key && key.existingIndex() == null) {
                Integer place = placeOfKey.putIfAbsent(shape(constraint, key), result.size());
                if (place != null && !key.primary()) {
                    ConstraintDefinition first = result.get(place);
                    if (first.name() == null) {
                        result.set(
                                place,
                                new ConstraintDefinition(
                                        constraint.name(), first.rule(), first.attributes(), first.position()));
                    }
                    continue;
                }
            }
            result.add(constraint);
        }
        return result;
    }

    private static List<Object> shape(ConstraintDefinition constraint, ConstraintDefinition.Unique key) {
        return List.of(
                key.columns().stream().map(Identifier::name).toList(),
                key.include().stream().map(Identifier::name).toList(),
                constraint.attributes().deferrable(),
                constraint.attributes().initiallyDeferred(),
                key.nullsNotDistinct(),
                key.withoutOverlaps());
    }

    private static int rank(ConstraintDefinition constraint) {
        if (constraint.rule() instanceof ConstraintDefinition.Unique key) {
            return key.primary() ? 1 : 2;
        }
        if (constraint.rule() instanceof ConstraintDefinition.Exclude) {
            return 2;
        }
        return constraint.rule() instanceof ConstraintDefinition.ForeignKey ? FOREIGN_KEY_RANK : 0;
    }
}
