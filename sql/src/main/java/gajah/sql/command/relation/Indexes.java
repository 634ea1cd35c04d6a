package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.IndexExpressions;
import gajah.sql.command.common.IndexMethods;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.table.IndexBuilder;
import gajah.sql.table.SortKeyVersion;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** CREATE INDEX, and the indexes behind UNIQUE and PRIMARY KEY. */
public final class Indexes {
    private static final int MAX_COLUMNS = 32;

    private final Context context;
    private final Names names;
    private final StoredExpressions expressions;

    public Indexes(Context context) {
        this.context = context;
        names = new Names(context);
        expressions = new StoredExpressions(context);
    }

    public void create(Definition.CreateIndex create) {
        if (create.concurrently()) {
            context.requireOwnTransaction("CREATE INDEX CONCURRENTLY");
        }
        Table table = lockTable(create);
        Index.Method method = IndexMethods.of(create);
        StoredExpression predicate = create.where() == null
                ? null
                : expressions.store(
                        Analyzer.indexPredicate(context, create.where().expression(), table), table);
        List<Index.Key> keys = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (IndexElement element : create.keys()) {
            keys.add(key(table, element, method));
            nameParts.add(nameOf(element));
        }
        List<Integer> included = new ArrayList<>();
        for (Identifier column : create.include()) {
            included.add(position(table, column.name()));
            nameParts.add(column.name());
        }
        String name = create.name();
        if (name == null) {
            name = chooseName(table, nameParts, "idx");
        } else if (!names.claimRelationName(table.schemaOid(), name, create.ifNotExists())) {
            return;
        }
        Index index = withEmptyFile(
                table,
                new Index(names.newOids(Index.OIDS), name, 0, keys, create.unique(), Index.Purpose.INDEX)
                        .with(draft -> {
                            draft.included = List.copyOf(included);
                            draft.predicate = predicate;
                            draft.nullsNotDistinct = create.nullsNotDistinct();
                            draft.method = method;
                            draft.options = StorageParameters.set(
                                    List.of(), create.parameters(), StorageParameters.Owner.INDEX);
                        }));
        if (create.concurrently() && ConcurrentIndexes.suits(context, table)) {
            new ConcurrentIndexes(context, table).create(index);
            return;
        }
        IndexBuilder.build(context, table, index);
        context.sessionCatalog().change(new Difference.AddIndex(context.databaseOid(), table.oid(), index));
        if (!create.only()) {
            new PartitionCopies(context).spread(table);
        }
    }

    private Table lockTable(Definition.CreateIndex create) {
        Relation relation = names.lockRelation(
                create.table(), create.concurrently() ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.SHARE);
        if (!(relation instanceof Table table)) {
            throw Errors.notFor("cannot create index on relation " + Errors.quote(relation.name()), relation);
        }
        names.requireNotInUse(table, "CREATE INDEX");
        if (create.concurrently() && table.partitionKey() != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot create index on partitioned table " + Errors.quote(table.name()) + " concurrently");
        }

        return table;
    }

    void setStatistics(TableIndex relation, AlterAction.SetKeyStatistics set) {
        Index index = relation.index();
        int target = ColumnActions.statisticsTarget(context, set.target());
        if (set.number() > index.keys().size() + index.included().size()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_COLUMN,
                    "column number " + set.number() + " of relation " + Errors.quote(index.name()) + " does not exist");
        }
        Errors.refuseIf(
                set.number() > index.keys().size()
                        || index.keys()
                                        .get(index.writtenOrder().get(set.number() - 1))
                                        .expression()
                                == null,
                "altering statistics on a column of an index that is not an expression");
        List<Integer> targets = new ArrayList<>(index.statisticsTargets());
        targets.addAll(Collections.nCopies(index.keys().size() - targets.size(), -1));
        targets.set(set.number() - 1, target);
        context.sessionCatalog()
                .put(relation.table().withIndex(index.with(draft -> draft.statisticsTargets = List.copyOf(targets))));
    }

    String nameOf(IndexElement element) {
        return element.expression() == null
                ? Objects.requireNonNull(element.column())
                : nameOf(element.expression().expression());
    }

    String nameOf(Expression expression) {
        String name = Analyzer.columnName(context, expression);
        return name.equals("?column?") ? "expr" : name;
    }

    /** An empty index like one of another table, which has columns of the same names. */
    Index copy(Table original, Index index, Table table) {
        IntUnaryOperator moved = position ->
                table.columnPosition(original.columns().get(position).name());
        List<Index.Key> keys = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (Index.Key key : index.keys()) {
            StoredExpression expression = key.expression();
            keys.add(
                    expression != null
                            ? key
                            : new Index.Key(
                                    moved.applyAsInt(key.column()),
                                    key.descending(),
                                    key.nullsFirst(),
                                    null,
                                    null,
                                    key.operatorClass(),
                                    key.classOid()));
            nameParts.add(
                    expression != null
                            ? nameOf(StoredExpressions.parse(expression))
                            : original.columns().get(key.column()).name());
        }
        index.included()
                .forEach(position ->
                        nameParts.add(original.columns().get(position).name()));
        String name = switch (index.purpose()) {
            case INDEX -> chooseName(table, nameParts, "idx");
            case UNIQUE_CONSTRAINT -> chooseName(table, nameParts, "key");
            case EXCLUSION ->
                chooseName(
                        table, index.writtenOrder().stream().map(nameParts::get).toList(), "excl");
            case PRIMARY_KEY -> {
                KeyConstraints.requireNoPrimaryKey(table, 0);
                yield chooseName(table, List.of(), "pkey");
            }
        };
        Index copy = index.with(draft -> {
            draft.oid = names.newOids(Index.OIDS);
            draft.state = Index.State.VALID;
            draft.name = name;
            draft.keys = keys;
            draft.included = index.included().stream().map(moved::applyAsInt).toList();
        });
        return withEmptyFile(table, new IndexExpressions(context, table, copy).store(table, copy));
    }

    /** Checks a new index, and makes its file. */
    Index withEmptyFile(Table table, Index index) {
        if (index.keys().size() + index.included().size() > MAX_COLUMNS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "cannot use more than " + MAX_COLUMNS + " columns in an index");
        }
        requireOrdered(context, table, index);
        Partitions.requireLocal(table, index);
        for (int position = 0; position < table.columns().size(); position++) {
            Errors.refuseIf(
                    table.columns().get(position).generation() == Column.Generation.VIRTUAL
                            && (index.covers(position) || index.included().contains(position)),
                    "an index on a virtual generated column");
        }
        return index.withFile(TableFiles.createIndexFile(context, table));
    }

    static void requireOrdered(Context context, Table table, Index index) {
        SortKeyVersion.noteIndex(context.instance().storage(), table, index);
        for (Index.Key key : index.keys()) {
            IndexMethods.requireClass(context, index.method(), key, key.type(table));
            if (!IndexMethods.isSpatial(index.method(), key.type(table))) {
                requireOrdered(key.type(table), index.name(), index.method().label());
            }
        }
    }

    static void requireOrdered(Type type, String keyName, String method) {
        ColumnRules.requireStorable(keyName, type);
        if (!type.isOrdered()) {
            throw IndexMethods.noDefaultClass(type, method);
        }
    }

    /** Claims a default name made of the table's, those of the columns and the label. */
    String chooseName(Table table, List<String> columns, String label) {
        List<String> distinct = new ArrayList<>();
        for (String column : columns) {
            String unique = column;
            for (int number = 1; distinct.contains(unique); number++) {
                unique = column + number;
            }
            distinct.add(unique);
        }
        Set<String> constraints = Constraints.of(table).keySet();
        return DefaultNames.choose(
                table.name(), distinct, label, name -> !constraints.contains(name) && tryClaimName(table, name));
    }

    /** The table may have indexes that the catalog does not list yet, or not be listed itself. */
    boolean tryClaimName(Table table, String name) {
        return !table.name().equals(name)
                && table.indexes().stream().noneMatch(index -> index.name().equals(name))
                && names.tryClaimRelationName(table.schemaOid(), name);
    }

    Index.Key key(Table table, IndexElement element) {
        return key(table, element, Index.Method.BTREE);
    }

    Index.Key key(Table table, IndexElement element, Index.Method method) {
        Index.Key key;
        if (element.expression() == null && element.collation() == null) {
            key = new Index.Key(
                    position(table, Objects.requireNonNull(element.column())),
                    element.descending(),
                    element.nullsFirst());
        } else {
            key = computedKey(table, element);
        }

        if (element.operatorClass() instanceof QualifiedName name
                && context.catalog()
                                .auxiliary(
                                        names.schemasFor(name),
                                        Auxiliary.OperatorClass.KIND,
                                        method.label(),
                                        name.name())
                        instanceof Auxiliary own) {
            Errors.refuseIf(
                    InstalledExtension.owning(context.catalog(), own.oid()) == null,
                    "an index with a user's operator class");
            names.lockReferenced(own.oid());
            return new Index.Key(
                    key.column(), false, false, key.expression(), key.expressionType(), own.name(), own.oid());
        }
        String operatorClass = element.operatorClass() == null
                ? null
                : IndexMethods.operatorClass(
                        method,
                        element.operatorClass().name(),
                        key.type(table).baseType().bare());
        if (operatorClass != null
                && operatorClass.endsWith("_pattern_ops")
                && key.type(table).collation() instanceof Collation collation
                && !collation.isDeterministic()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "nondeterministic collations are not supported for operator class " + Errors.quote(operatorClass));
        }
        return new Index.Key(
                key.column(),
                key.descending(),
                key.nullsFirst(),
                key.expression(),
                key.expressionType(),
                operatorClass);
    }

    /** An expression that is only a column, perhaps under a collation that sorts alike, still makes a plain key. */
    private Index.Key computedKey(Table table, IndexElement element) {
        Expression written = element.expression() == null
                ? new Expression.ColumnReference(List.of(Objects.requireNonNull(element.column())), 0)
                : element.expression().expression();
        AnalyzedExpression analyzed = Analyzer.indexExpression(
                context,
                element.collation() == null ? written : new Expression.Collate(written, element.collation(), 0),
                table);
        Expr expr = analyzed.expr();
        if (expr.type().collation() instanceof Collation collation && collation.isIndeterminate()) {
            throw Collation.indeterminate("index expression");
        }
        Errors.refuseIf(
                Exprs.outerReferences(expr).stream().anyMatch(column -> column.column() < 0),
                "index creation on system columns");
        boolean descending = element.descending();
        boolean nullsFirst = element.nullsFirst();
        if (expr instanceof Expr.ColumnRef column) {
            return new Index.Key(column.column(), descending, nullsFirst);
        }
        if (expr instanceof Expr.Relabel(Expr.ColumnRef column, Type type, int typmod)
                && type.bare() == column.type().bare()
                && type.collation() != null
                && Collation.orderAlike(type, column.type())) {
            return new Index.Key(column.column(), descending, nullsFirst, null, type, null);
        }
        return new Index.Key(-1, descending, nullsFirst, expressions.store(analyzed, table), expr.type(), null);
    }

    static int position(Table table, String column) {
        Errors.refuseIf(ColumnRules.isSystemColumn(column), "index creation on system columns");
        int position = table.columnPosition(column);
        if (position < 0) {
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", column);
        }
        return position;
    }
}
