package gajah.sql.system;

import gajah.sql.analyze.RowFilters;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value of pg_node_tree names an expression of the catalog, as in {@code {CHECK 16390 0}}, and pg_get_expr prints it.
 */
public final class NodeTrees {
    enum Kind {
        DEFAULT,
        DOMAIN_DEFAULT,
        PARAMETER_DEFAULTS,
        CHECK,
        KEYS,
        PREDICATE,
        PARTITION_KEYS,
        PARTITION_BOUND,
        STATISTICS,
        POLICY_USING,
        POLICY_CHECK,
        ROW_FILTER,
        WHEN,
        QUERY
    }

    private NodeTrees() {}

    static String of(Kind kind, int oid) {
        return of(kind, oid, 0);
    }

    static String columnDefault(Tabular relation, int position) {
        return of(Kind.DEFAULT, relation.oid(), position);
    }

    private static String of(Kind kind, int oid, int position) {
        return "{" + kind + " " + oid + " " + position + "}";
    }

    @Builtin(value = "pg_get_expr(pg_node_tree, oid) #1716", volatility = Volatility.STABLE)
    public static @Nullable String expression(Context context, String tree, int relationOid) {
        return expressionPretty(context, tree, relationOid, false);
    }

    @Builtin(value = "pg_get_expr(pg_node_tree, oid, bool) #2509", volatility = Volatility.STABLE)
    public static @Nullable String expressionPretty(Context context, String tree, int relationOid, boolean pretty) {
        return context.sessionCatalog().pinned(() -> {
            String[] words = tree.substring(1, tree.length() - 1).split(" ", -1);
            if (words.length == 1 || (relationOid != 0 && RelationEntry.find(context, relationOid) == null)) {
                return null;
            }
            int oid = Integer.parseInt(words[1]);
            int position = Integer.parseInt(words[2]);
            return text(context, Kind.valueOf(words[0]), oid, position, pretty);
        });
    }

    private static @Nullable String text(Context context, Kind kind, int oid, int position, boolean pretty) {
        Catalog catalog = context.catalog();
        ExpressionTexts texts = new ExpressionTexts(context, pretty);
        return switch (kind) {
            case DEFAULT ->
                catalog.object(oid) instanceof Tabular relation
                                && position < relation.columns().size()
                        ? texts.columnDefault(relation, position)
                        : null;
            case DOMAIN_DEFAULT -> catalog.object(oid) instanceof UserType domain ? texts.domainDefault(domain) : null;
            case PARAMETER_DEFAULTS -> {
                Routine routine = RoutineViews.find(context, oid);
                yield routine == null ? null : joined(RoutineViews.parameters(routine), texts::parameterDefault);
            }
            case CHECK -> {
                ConstraintEntry entry = ConstraintEntry.all(context).get(oid);
                yield entry != null && entry.source() instanceof Table.Check check
                        ? texts.check(entry.holder(), check)
                        : null;
            }
            case KEYS ->
                catalog.relation(oid) instanceof TableIndex(Table table, Index index)
                        ? joined(Definitions.keysAsWritten(index), key -> texts.key(table, key))
                        : null;
            case PREDICATE ->
                catalog.relation(oid) instanceof TableIndex(Table table, Index index)
                        ? texts.predicate(table, index)
                        : null;
            case PARTITION_KEYS ->
                catalog.table(oid) instanceof Table table && table.partitionKey() instanceof PartitionKey parts
                        ? joined(parts.keys(), key -> texts.key(table, key))
                        : null;
            case STATISTICS -> String.join(", ", AuxiliaryViews.expressions(context, oid));
            case PARTITION_BOUND ->
                catalog.table(oid) instanceof Table table ? PartitionTexts.bound(context, table) : null;
            case POLICY_USING ->
                catalog.object(oid) instanceof Policy policy ? PolicyViews.text(context, policy.using(), pretty) : null;
            case POLICY_CHECK ->
                catalog.object(oid) instanceof Policy policy ? PolicyViews.text(context, policy.check(), pretty) : null;
            case ROW_FILTER ->
                catalog.object(oid) instanceof PublicationMember member
                        ? RowFilters.display(context, member, pretty)
                        : null;
            case WHEN ->
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE, "expression contains variables of more than one relation");
            case QUERY ->
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE, "input is a query rather than an expression");
        };
    }

    private static <T> String joined(List<T> items, Function<T, @Nullable String> printer) {
        StringJoiner all = new StringJoiner(", ");
        for (T item : items) {
            String text = printer.apply(item);
            if (text != null) {
                all.add(text);
            }
        }
        return all.toString();
    }
}
