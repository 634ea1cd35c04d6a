package gajah.sql.analyze;

import gajah.sql.catalog.Tabular;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Source;
import gajah.sql.query.Window;
import gajah.sql.type.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user wrote for the sources of one analysis, which the tree does not keep. */
final class Origins {
    /** One function, or those of ROWS FROM. */
    record Functions(List<Expr> calls, boolean ordinality) {}

    private final Map<Integer, Tabular> relations = new HashMap<>();
    private final Set<Integer> direct = new HashSet<>();
    private final Set<Integer> families = new HashSet<>();
    private final Set<Integer> alone = new HashSet<>();
    private final Map<Integer, Integer> catalogTables = new HashMap<>();
    private final Map<Integer, Integer> impliedKeys = new HashMap<>();
    private final Map<Integer, Functions> functions = new HashMap<>();
    private final Map<Integer, List<String>> commonColumns = new HashMap<>();
    private final Map<Integer, List<Expr>> targets = new HashMap<>();
    private final Map<Integer, JoinNotation> joins = new HashMap<>();
    private final Map<Integer, Boolean> materialized = new HashMap<>();
    private final Map<Integer, List<Type>> ownTypes = new HashMap<>();

    private final Map<Integer, GroupBy.Notation> groupings = new HashMap<>();
    private final Map<Integer, Map<String, Window>> windows = new HashMap<>();

    void addGrouping(int select, GroupBy.Notation written) {
        groupings.put(select, written);
    }

    GroupBy.@Nullable Notation grouping(int select) {
        return groupings.get(select);
    }

    void addWindow(int select, String name, Window window) {
        windows.computeIfAbsent(select, absent -> new LinkedHashMap<>()).put(name, window);
    }

    /** Those of the WINDOW clause, in its order. */
    Map<String, Window> windows(int select) {
        return windows.getOrDefault(select, Map.of());
    }

    void addNotation(Source.Join join, JoinNotation notation) {
        joins.put(JoinNotation.leafIds(join.right()).getFirst(), notation);
    }

    /** Null for a comma, and for a join with ON and no alias. */
    @Nullable
    JoinNotation notation(Source.Join join) {
        return joins.get(JoinNotation.leafIds(join.right()).getFirst());
    }

    void addMaterialized(int commonTable, boolean written) {
        materialized.put(commonTable, written);
    }

    @Nullable
    Boolean materialized(int commonTable) {
        return materialized.get(commonTable);
    }

    /** The select's targets are about to be converted for a set operation. */
    void addOwnTypes(QueryTree.Select select) {
        ownTypes.putIfAbsent(select.id(), Overloads.typesOf(select.targets()));
    }

    /** A target without the casts that a set operation added. */
    Expr writtenTarget(QueryTree.Select select, int position) {
        Expr target = select.targets().get(position);
        List<Type> types = ownTypes.get(select.id());
        Expr inner = target;
        while (types != null && position < types.size() && inner.type() != types.get(position)) {
            if (inner instanceof Expr.Relabel relabel) {
                inner = relabel.operand();
            } else if (inner instanceof Expr.Call cast && cast.form() == Expr.Call.Form.IMPLICIT_CAST) {
                inner = cast.arguments().getFirst();
            } else {
                return target;
            }
        }
        return inner;
    }

    /** A relation is direct if the statement names it, and not one of its views. */
    void addRelation(int source, Tabular relation, boolean isDirect) {
        relations.put(source, relation);
        if (isDirect) {
            direct.add(source);
        }
    }

    @Nullable
    Tabular relation(int source) {
        return relations.get(source);
    }

    /** 0 unless the source is a table or view that the statement names. */
    int relationOid(int source) {
        Tabular relation = relations.get(source);
        return relation != null && direct.contains(source) ? relation.oid() : 0;
    }

    /** The source has the rows of a table and of its descendants. Its system columns come after the others. */
    void addFamily(int source) {
        families.add(source);
    }

    boolean isFamily(int source) {
        return families.contains(source);
    }

    /** The table was written with ONLY. */
    void addOnly(int source) {
        alone.add(source);
    }

    boolean isOnly(int source) {
        return alone.contains(source);
    }

    void addCatalogTable(int source, int oid) {
        catalogTables.put(source, oid);
    }

    /** 0 unless the source is a table of pg_catalog. */
    int catalogTableOid(int source) {
        return catalogTables.getOrDefault(source, 0);
    }

    void addFunctions(int source, Functions written) {
        functions.put(source, written);
    }

    @Nullable
    Functions functions(int source) {
        return functions.get(source);
    }

    void addCommonColumns(int commonTable, List<ResultColumn> columns) {
        commonColumns.put(commonTable, columns.stream().map(ResultColumn::name).toList());
    }

    List<String> commonColumns(int commonTable) {
        return Objects.requireNonNull(commonColumns.get(commonTable));
    }

    /** The last of the select's grouping keys is one that a primary key determines, and was not written. */
    void addImpliedKey(int select) {
        impliedKeys.merge(select, 1, Integer::sum);
    }

    List<Expr> writtenKeys(QueryTree.Select select) {
        return select.groupBy().subList(0, select.groupBy().size() - impliedKeys.getOrDefault(select.id(), 0));
    }

    void addTargets(int source, List<Expr> values) {
        targets.put(source, values);
    }

    /** What a subquery or common table computes for the column. */
    @Nullable
    Expr definition(Expr.ColumnRef column) {
        List<Expr> values = targets.get(column.source());
        return values == null || column.column() >= values.size() ? null : values.get(column.column());
    }
}
