package gajah.sql.analyze;

import gajah.sql.catalog.Tabular;
import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the FROM clauses of one query. */
final class SourcePrinter {
    private final Analysis analysis;
    private final SqlNames names;
    private final SourceNames chosen;
    private final boolean pretty;
    private final boolean portable;
    private final ExprPrinter exprs;

    private final QueryPrinter queries;
    private final Map<Integer, CommonTable> commonTables = new HashMap<>();

    SourcePrinter(
            Analysis analysis,
            SqlNames names,
            SourceNames chosen,
            SqlStyle style,
            ExprPrinter exprs,
            QueryPrinter queries) {
        this.analysis = analysis;
        this.names = names;
        this.chosen = chosen;
        this.exprs = exprs;
        this.queries = queries;
        pretty = style == SqlStyle.PRETTY;
        portable = style == SqlStyle.PORTABLE;
    }

    void declare(CommonTable table) {
        commonTables.put(table.id(), table);
    }

    String heading(CommonTable table) {
        List<String> own = analysis.origins.commonColumns(table.id());
        Boolean materialized = analysis.origins.materialized(table.id());
        return Keywords.quoteIdentifier(table.name())
                + (own.equals(QueryPrinter.namesOf(table.query())) ? "" : list(own))
                + (materialized == null ? " AS" : materialized ? " AS MATERIALIZED" : " AS NOT MATERIALIZED");
    }

    String print(Source from) {
        if (from instanceof Source.Join join && isCross(join) && analysis.origins.notation(join) == null) {
            return print(join.left()) + ",\n" + queries.margin() + "    " + item(join.right(), false);
        }
        return item(from, false);
    }

    private static boolean isCross(Source.Join join) {
        return join.kind() == Source.Join.Kind.INNER && join.condition() == null;
    }

    private String item(Source source, boolean nestedOnRight) {
        if (!(source instanceof Source.Join join)) {
            return leaf((Source.Leaf) source);
        }
        String sample = Samples.print(join, argument -> exprs.print(Deparser.withoutAssignmentCasts(argument)));
        if (sample != null) {
            return item(join.right(), false) + sample;
        }
        JoinNotation notation = analysis.origins.notation(join);
        JoinNames.Item named = chosen.of(join);
        boolean cross = isCross(join) && (!portable || notation == null);
        String kind = cross ? "CROSS " : join.kind() == Source.Join.Kind.INNER ? "" : join.kind() + " ";
        named.open = true;
        String text = item(join.left(), false) + "\n" + queries.margin() + "     " + kind + "JOIN "
                + item(join.right(), true);
        if (notation != null && portable) {
            text += " ON " + notation.around(join.condition() == null ? null : exprs.print(join.condition()));
        } else if (notation != null && !notation.using().isEmpty()) {
            text += " USING " + list(named.using())
                    + (notation.usingAlias().isEmpty()
                            ? ""
                            : " AS " + Keywords.quoteIdentifier(chosen.unused(notation.usingAlias())));
        } else if (join.condition() != null) {
            text += pretty ? " ON " + exprs.print(join.condition()) : " ON (" + exprs.print(join.condition()) + ")";
        } else if (!cross) {
            text += " ON TRUE";
        }
        named.open = false;
        if (named.alias != null) {
            return "(" + text + ") " + Keywords.quoteIdentifier(named.alias) + list(named.columnAliases());
        }
        return pretty && !nestedOnRight ? text : "(" + text + ")";
    }

    private String leaf(Source.Leaf leaf) {
        Tabular relation = chosen.relation(leaf);
        if (relation != null) {
            return named(
                    leaf,
                    (analysis.origins.isOnly(leaf.id()) ? "ONLY " : "") + names.relation(relation.oid()),
                    relation.name());
        }
        String lateral = isLateral(leaf) ? "LATERAL " : "";
        Origins.Functions functions = analysis.origins.functions(leaf.id());
        if (functions != null) {
            return lateral + functions(leaf, functions);
        }
        if (!portable
                && leaf instanceof Source.Derived derived
                && JsonTablePrinter.print(
                                analysis.origins,
                                new SqlJsonPrinter(exprs, names, pretty),
                                derived.query(),
                                queries.margin())
                        instanceof String table) {
            return named(leaf, lateral + table, "json_table");
        }
        return switch (leaf) {
            case Source.FunctionRows function
            when SourceNames.sequenceOid(function) != 0 ->
                named(
                        leaf,
                        names.relation(SourceNames.sequenceOid(function)),
                        Objects.requireNonNull(names.catalog().relation(SourceNames.sequenceOid(function)))
                                .name());
            case Source.Derived derived -> named(leaf, lateral + "(" + queries.nested(derived.query()) + ")", null);
            case Source.ValueRows rows -> named(leaf, "(" + queries.values(rows) + ")", null);
            case Source.Combined combined ->
                named(leaf, "(" + queries.combination(combined, chosen.naturalColumns(leaf)) + ")", null);
            case Source.CommonScan scan -> common(leaf, scan.commonTable());
            case Source.WorkTable work -> common(leaf, work.commonTable());
            case Source.FunctionRows function
            when SourceNames.isSystemView(function) -> {
                Routine view = ((Expr.Call) function.call()).routine();
                yield named(leaf, names.routine(view), view.name());
            }
            case Source.FunctionRows function -> named(leaf, lateral + exprs.print(function.call()), null);
            default -> throw new AssertionError("cannot print " + leaf);
        };
    }

    /** The keyword does no harm where the columns are those of an outer query. */
    private static boolean isLateral(Source.Leaf leaf) {
        return !Exprs.outerReferences(leaf).isEmpty();
    }

    private String common(Source.Leaf leaf, int commonTable) {
        String name = Objects.requireNonNull(commonTables.get(commonTable)).name();
        return named(leaf, Keywords.quoteIdentifier(name), name);
    }

    private String functions(Source.Leaf leaf, Origins.Functions functions) {
        List<String> calls = new ArrayList<>();
        boolean defined = false;
        for (Expr call : functions.calls()) {
            boolean functional = call instanceof Expr.Coalesce
                    || call instanceof Expr.Extreme
                    || (call instanceof Expr.Call routine
                            && (routine.form() == Expr.Call.Form.FUNCTION
                                    || routine.form() == Expr.Call.Form.KEYWORD
                                    || (routine.form() == Expr.Call.Form.SPELLED
                                            && !exprs.print(call).startsWith("("))));
            String text = functional
                    ? exprs.print(call)
                    : "CAST(" + exprs.print(call) + " AS " + names.type(call.type(), call.typmod()) + ")";
            if (call.type() instanceof CompositeType row && row.oid() == Types.RECORD.oid()) {
                StringJoiner definitions = new StringJoiner(", ", " AS (", ")");
                for (CompositeType.Attribute field : row.fields()) {
                    definitions.add(
                            Keywords.quoteIdentifier(field.name()) + " " + names.type(field.type(), field.typmod()));
                }
                text += definitions;
                defined = true;
            }
            calls.add(text);
        }
        String text = calls.size() == 1 && !defined ? calls.getFirst() : "ROWS FROM(" + String.join(", ", calls) + ")";
        return text
                + (functions.ordinality() ? " WITH ORDINALITY " : " ")
                + chosen.alias(leaf.id())
                + (!portable || chosen.fieldNames(functions) == null ? list(chosen.columns(leaf.id())) : "");
    }

    /** Adds the alias and the column names, where they differ from those that the source has by itself. */
    private String named(Source.Leaf leaf, String text, @Nullable String naturalName) {
        List<String> columns = chosen.columns(leaf.id());
        if (!columns.equals(chosen.naturalColumns(leaf))
                || (leaf instanceof Source.FunctionRows && naturalName == null)) {
            Tabular relation = chosen.relation(leaf);
            return text + " " + chosen.alias(leaf.id())
                    + list(IntStream.range(0, columns.size())
                            .filter(i -> relation == null
                                    || !relation.columns().get(i).dropped())
                            .mapToObj(columns::get)
                            .toList());
        }
        return chosen.hasAlias(leaf.id(), naturalName) ? text : text + " " + chosen.alias(leaf.id());
    }

    private static String list(List<String> columnNames) {
        StringJoiner text = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (String name : columnNames) {
            text.add(Keywords.quoteIdentifier(name));
        }
        return text.toString();
    }
}
