package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.RowScan;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.PartitionValues;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Turns PARTITION BY and FOR VALUES into what the catalog keeps. */
final class PartitionClauses {
    private static final int MAX_KEYS = 32;

    private final Context context;

    PartitionClauses(Context context) {
        this.context = context;
    }

    PartitionKey key(Table table, Definition.PartitionBy clause) {
        if (!List.of("range", "list", "hash").contains(clause.strategy())) {
            throw DataErrors.invalidParameter("unrecognized partitioning strategy " + Errors.quote(clause.strategy()));
        }
        PartitionKey.Strategy strategy =
                PartitionKey.Strategy.valueOf(clause.strategy().toUpperCase(Locale.ROOT));
        if (clause.keys().size() > MAX_KEYS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "cannot partition using more than " + MAX_KEYS + " columns");
        }
        if (strategy == PartitionKey.Strategy.LIST && clause.keys().size() > 1) {
            throw Errors.invalidObject("cannot use \"list\" partition strategy with more than one column");
        }
        OperatorClasses classes = new OperatorClasses(context);
        List<Index.Key> keys = new ArrayList<>();
        List<Integer> classOids = new ArrayList<>();
        List<Integer> hashOids = new ArrayList<>();
        for (IndexElement element : clause.keys()) {
            Auxiliary.OperatorClass own = classes.forPartitionKey(element.operatorClass(), strategy);
            keys.add(key(
                    table,
                    own == null
                            ? element
                            : new IndexElement(
                                    element.column(),
                                    element.expression(),
                                    element.collation(),
                                    null,
                                    element.descending(),
                                    element.nulls(),
                                    element.position())));
            classOids.add(own == null ? 0 : own.oid());
            hashOids.add(
                    own == null ? 0 : classes.hashFunction(own, keys.getLast().type(table)));
        }
        return new PartitionKey(strategy, List.copyOf(keys), List.copyOf(classOids), List.copyOf(hashOids));
    }

    private Index.Key key(Table table, IndexElement element) {
        if (element.descending() || element.nulls() != SortItem.Nulls.DEFAULT) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "a partition key has no order").at(element.position());
        }
        if (element.column() != null && ColumnRules.isSystemColumn(element.column())) {
            throw Errors.invalidObject(
                            "cannot use system column " + Errors.quote(element.column()) + " in partition key")
                    .at(element.position());
        }
        if (element.expression() != null
                && element.expression().expression() instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.STRING) {
            throw Errors.invalidTable("a partition key column has pseudo-type unknown");
        }
        Index.Key key = new Indexes(context).key(table, asItsClassOrders(table, element));
        if (key.expression() != null) {
            Expr value = Analyzer.indexExpression(context, StoredExpressions.parse(key.expression()), table)
                    .expr();
            Errors.refuseIf(
                    Exprs.contains(
                                    value,
                                    part -> part instanceof Expr.Call call && call.form() == Expr.Call.Form.WHOLE_ROW)
                            && table.columns().stream().noneMatch(Column::isGenerated),
                    "a whole row in a partition key");
        }
        List<Integer> columns = key.expression() == null
                ? List.of(key.column())
                : key.expression().columns();
        if (columns.isEmpty()) {
            throw Errors.invalidObject("cannot use constant expression as partition key");
        }
        if (columns.stream().anyMatch(position -> table.columns().get(position).isGenerated())) {
            throw Errors.invalidObject("cannot use generated column in partition key")
                    .at(element.position());
        }
        Indexes.requireOrdered(key.type(table), "partition key", "btree");
        return element.expression() == null && element.collation() == null && key.expression() != null
                ? new Index.Key(
                        key.column(), false, false, key.expression(), key.expressionType(), PartitionKey.UNSIGNED_CLASS)
                : key;
    }
    /** Under oid_ops an integer is unsigned. */
    private static IndexElement asItsClassOrders(Table table, IndexElement element) {
        if (element.operatorClass() == null
                || !element.operatorClass().name().equals(PartitionKey.UNSIGNED_CLASS)
                || element.column() == null
                || table.columns()
                                .get(Indexes.position(table, element.column()))
                                .type()
                        != Types.INT4) {
            return element;
        }
        String sql = Keywords.quoteIdentifier(element.column()) + "::pg_catalog.oid";
        return new IndexElement(
                null,
                new SourceExpression(Parser.parseExpression(sql), sql),
                element.collation(),
                null,
                false,
                element.nulls(),
                element.position());
    }

    PartitionBound bound(Table parent, PartitionValues values) {
        PartitionKey key = Objects.requireNonNull(parent.partitionKey());
        PartitionKey.Strategy strategy = key.strategy();
        return switch (values) {
            case PartitionValues.Default rest
            when strategy == PartitionKey.Strategy.HASH ->
                throw Errors.invalidTable("a hash-partitioned table may not have a default partition");
            case PartitionValues.Default rest -> new PartitionBound.Default();
            case PartitionValues.In in
            when strategy == PartitionKey.Strategy.LIST ->
                list(parent, key.keys().getFirst(), in.values());
            case PartitionValues.FromTo range
            when strategy == PartitionKey.Strategy.RANGE -> {
                if (range.from().size() != key.keys().size()
                        || range.to().size() != key.keys().size()) {
                    throw Errors.invalidTable((range.from().size() == key.keys().size() ? "TO" : "FROM")
                            + " must specify exactly one value per partitioning column");
                }
                yield new PartitionBound.InRange(limit(parent, key, range.from()), limit(parent, key, range.to()));
            }
            case PartitionValues.Hash hash when strategy == PartitionKey.Strategy.HASH -> hash(parent, hash);
            default ->
                throw Errors.invalidTable(
                        "invalid bound specification for a " + strategy.name().toLowerCase(Locale.ROOT) + " partition");
        };
    }

    private PartitionBound list(Table parent, Index.Key key, List<Expression> written) {
        List<PartitionBound.Datum> values = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Expression value : written) {
            PartitionBound.Datum datum = datum(parent, key, value);
            if (seen.add(datum.kind() + HexFormat.of().formatHex(datum.stored()))) {
                values.add(datum);
            }
        }
        return new PartitionBound.InList(List.copyOf(values));
    }

    private List<PartitionBound.Datum> limit(Table parent, PartitionKey key, List<Expression> written) {
        List<PartitionBound.Datum> limit = new ArrayList<>();
        for (Expression value : written) {
            PartitionBound.Datum datum = value instanceof Expression.ColumnReference word
                            && (word.names().equals(List.of("minvalue"))
                                    || word.names().equals(List.of("maxvalue")))
                    ? new PartitionBound.Datum(
                            PartitionBound.Datum.Kind.valueOf(
                                    word.names().getFirst().toUpperCase(Locale.ROOT)),
                            Bytes.EMPTY)
                    : datum(parent, key.keys().get(limit.size()), value);
            if (datum.kind() == PartitionBound.Datum.Kind.NULL) {
                throw Errors.invalidObject("cannot specify NULL in range bound");
            }
            PartitionBound.Datum.Kind before = limit.isEmpty()
                    ? PartitionBound.Datum.Kind.VALUE
                    : limit.getLast().kind();
            if (before != PartitionBound.Datum.Kind.VALUE && before != datum.kind()) {
                throw new DatabaseException(
                                SqlState.DATATYPE_MISMATCH,
                                "every bound following " + before + " must also be " + before)
                        .at(value.position());
            }
            limit.add(datum);
        }
        return List.copyOf(limit);
    }

    private PartitionBound.Datum datum(Table parent, Index.Key key, Expression value) {
        Column column = key.column() < 0
                ? Column.of("partition key", key.type(parent), Type.NO_TYPMOD)
                : parent.columns().get(key.column());
        AnalyzedExpression analyzed =
                Analyzer.columnDefault(context, value, column.name(), new SizedType(column.type(), column.typmod()));
        analyzed.lookups().authorize(context);
        byte[] stored = RowScan.storedValue(context, analyzed.expr());
        return stored == null
                ? new PartitionBound.Datum(PartitionBound.Datum.Kind.NULL, Bytes.EMPTY)
                : new PartitionBound.Datum(PartitionBound.Datum.Kind.VALUE, stored);
    }

    private PartitionBound hash(Table parent, PartitionValues.Hash hash) {
        if (hash.modulus() <= 0) {
            throw Errors.invalidTable("modulus for hash partition must be an integer value greater than zero");
        }
        if (hash.remainder() >= hash.modulus()) {
            throw Errors.invalidTable("remainder for hash partition must be less than modulus");
        }
        for (Table sibling : context.catalog().partitions(parent)) {
            if (sibling.partitionBound() instanceof PartitionBound.Hashed other
                    && Math.max(other.modulus(), hash.modulus()) % Math.min(other.modulus(), hash.modulus()) != 0) {
                throw Errors.invalidObject("every hash partition modulus must be a factor of the next larger modulus");
            }
        }
        return new PartitionBound.Hashed(hash.modulus(), hash.remainder());
    }
}
