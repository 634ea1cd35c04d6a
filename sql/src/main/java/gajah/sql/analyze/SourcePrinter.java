package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Tabular;
import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the FROM clauses of one query, and chooses the names of their sources and columns. */
final class SourcePrinter {
    private final Analysis analysis;
    private final SqlNames names;
    private final boolean pretty;
    private final boolean portable;
    private final ExprPrinter exprs;

    private final QueryPrinter queries;
    private final Map<Integer, String> aliases = new HashMap<>();
    private final Map<Integer, List<String>> columns = new HashMap<>();
    private final Map<Integer, CommonTable> commonTables = new HashMap<>();

    /** Those of the select being printed and of the selects around it. */
    private final List<String> aliasesInSight = new ArrayList<>();

    /** The same, as the analyzed text has them. */
    private final List<String> writtenInSight = new ArrayList<>();

    /** For each of those selects; null for one whose joins need no names. */
    private final List<@Nullable JoinNames> joinsInSight = new ArrayList<>();

    SourcePrinter(Analysis analysis, SqlNames names, SqlStyle style, ExprPrinter exprs, QueryPrinter queries) {
        this.analysis = analysis;
        this.names = names;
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

    /** Names the sources of a select; returns what to pass to {@link #leave}. */
    int enter(@Nullable Source from) {
        int mark = aliasesInSight.size();
        if (from != null) {
            name(from);
        }
        JoinNames joins = !portable && from != null && hasNotation(from)
                ? new JoinNames(analysis, from, columns, this::spelling)
                : null;
        joinsInSight.add(joins);
        if (from != null && joins != null) {
            nameJoins(from, joins);
        }
        return mark;
    }

    boolean hasAnyInSight() {
        return !aliasesInSight.isEmpty();
    }

    private boolean hasNotation(Source source) {
        return source instanceof Source.Join join
                && (analysis.origins.notation(join) != null || hasNotation(join.left()) || hasNotation(join.right()));
    }

    private void nameJoins(Source source, JoinNames joins) {
        if (source instanceof Source.Join join) {
            nameJoins(join.left(), joins);
            nameJoins(join.right(), joins);
            if (analysis.origins.notation(join) instanceof JoinNotation notation
                    && !notation.alias().isEmpty()) {
                writtenInSight.add("");
                joins.of(join).alias = addUnique(aliasesInSight, notation.alias());
            }
        }
    }

    /** Enough of an expression to tell whether it is the value of a join's column. */
    private String spelling(Expr value) {
        return switch (value) {
            case Expr.ColumnRef column -> column.source() + "." + column.column();
            case Expr.Coalesce either ->
                either.operands().stream().map(this::spelling).toList().toString();
            case Expr.Relabel cast -> spelling(cast.operand()) + "::" + names.type(cast.type(), cast.typmod());
            case Expr.Call cast
            when cast.form() == Expr.Call.Form.IMPLICIT_CAST || cast.form() == Expr.Call.Form.EXPLICIT_CAST ->
                spelling(cast.arguments().getFirst()) + "::" + names.type(cast.type(), cast.typmod());
            case Expr.ArrayMap cast -> spelling(cast.array()) + "::" + names.type(cast.type(), cast.typmod());
            default -> JoinNames.UNSPELLED;
        };
    }

    /** In a subquery, a name with no qualifier could come to mean another column. */
    private JoinNames.@Nullable Output joinColumn(Expr value) {
        for (JoinNames joins : joinsInSight) {
            if (joins != null
                    && joins.find(value) instanceof JoinNames.Output column
                    && (column.item.alias != null || joins == joinsInSight.getLast())) {
                return column;
            }
        }
        return null;
    }

    /** Null unless the value is to be named as a column of a join. */
    @Nullable
    String throughJoin(Expr value) {
        JoinNames.Output column = joinColumn(value);
        return column == null
                ? null
                : (column.item.alias == null ? "" : Keywords.quoteIdentifier(column.item.alias) + ".")
                        + Keywords.quoteIdentifier(column.name());
    }

    boolean isUnqualified(Expr value) {
        return joinColumn(value) instanceof JoinNames.Output column && column.item.alias == null;
    }

    /** Null unless the value is printed as a column. */
    @Nullable
    String shownName(Expr value) {
        return joinColumn(value) instanceof JoinNames.Output joined
                ? joined.name()
                : value instanceof Expr.ColumnRef column ? columnName(column) : null;
    }

    void leave(int mark) {
        aliasesInSight.subList(mark, aliasesInSight.size()).clear();
        writtenInSight.subList(mark, writtenInSight.size()).clear();
        joinsInSight.removeLast();
    }

    private void name(Source source) {
        if (source instanceof Source.Join join) {
            name(join.left());
            name(join.right());
            return;
        }
        Source.Leaf leaf = (Source.Leaf) source;
        Range range = analysis.range(leaf.id());
        Tabular relation = relation(leaf);
        String written = range == null ? "unnamed_subquery" : range.shownName();
        String wanted = withoutAddedSuffix(written);
        writtenInSight.add(written);
        if (relation != null
                && range != null
                && (range.schemaOid() != 0
                        || (!wanted.equals(written)
                                && wanted.equals(Objects.requireNonNull(analysis.origins.relation(leaf.id()))
                                        .name())))) {
            wanted = relation.name();
        }
        aliases.put(leaf.id(), addUnique(aliasesInSight, wanted));
        List<String> byField = fieldNames(analysis.origins.functions(leaf.id()));
        if (byField != null) {
            columns.put(leaf.id(), byField);
            return;
        }
        List<String> unique = new ArrayList<>();
        for (String column : relation != null || range == null
                ? naturalColumns(leaf)
                : range.fields().stream().map(Range.Field::name).toList()) {
            addUnique(unique, column);
        }
        columns.put(leaf.id(), unique);
    }

    /**
     * The columns' own names, where a function returns a named row type and they all differ. An alias list goes by
     * position, so it would mean other columns once the type has gained or lost a field.
     */
    private @Nullable List<String> fieldNames(Origins.@Nullable Functions functions) {
        if (functions == null) {
            return null;
        }
        List<String> own = new ArrayList<>();
        boolean named = false;
        for (Expr value : functions.calls()) {
            if (value.type().baseType() instanceof CompositeType row) {
                named |= row.oid() != Types.RECORD.oid();
                for (int i = 0; i < row.fields().size(); i++) {
                    own.add(names.field(row, i));
                }
            } else if (value instanceof Expr.Call call
                    && call.form() == Expr.Call.Form.FUNCTION
                    && call.routine().outputs().isEmpty()) {
                own.add(names.current(call.routine()).name());
            } else {
                return null;
            }
        }
        if (functions.ordinality()) {
            own.add("ordinality");
        }
        return named && Set.copyOf(own).size() == own.size() ? own : null;
    }

    /** A suffix that only kept two names apart in the stored text goes when they cease to clash. */
    private String withoutAddedSuffix(String alias) {
        String stem = alias.substring(0, Math.max(alias.lastIndexOf('_'), 0));
        return !stem.isEmpty()
                        && addUnique(new ArrayList<>(writtenInSight), stem).equals(alias)
                ? stem
                : alias;
    }

    static String addUnique(List<String> taken, String wanted) {
        String name = wanted;
        for (int suffix = 1; taken.contains(name); suffix++) {
            name = shortened(wanted) + "_" + suffix;
        }
        taken.add(name);
        return name;
    }

    /** Leaves room for a suffix within the 63 bytes of a name. */
    private static String shortened(String name) {
        byte[] bytes = Utf8.encode(name);
        return Utf8.decode(bytes, 0, Utf8.clip(bytes, 0, bytes.length, 56));
    }

    /** The table or view as it is now. */
    private @Nullable Tabular relation(Source.Leaf leaf) {
        int oid = analysis.origins.relationOid(leaf.id());
        return oid == 0 ? null : (Tabular) names.catalog().relation(oid);
    }

    /** What the columns are called if the alias does not say; made up where there is no telling. */
    private List<String> naturalColumns(Source.Leaf leaf) {
        Tabular relation = relation(leaf);
        if (relation != null) {
            return relation.columns().stream().map(Column::name).toList();
        }
        return switch (leaf) {
            case Source.Derived derived -> QueryPrinter.namesOf(derived.query());
            case Source.Combined combined -> QueryPrinter.namesOf(combined.left());
            case Source.CommonScan scan -> analysis.origins.commonColumns(scan.commonTable());
            case Source.WorkTable work -> analysis.origins.commonColumns(work.commonTable());
            case Source.FunctionRows function
            when isSystemView(function) || sequenceOid(function) != 0 ->
                ((Expr.Call) function.call())
                        .routine().outputs().stream().map(Routine.Output::name).toList();
            case Source.FunctionRows function ->
                Collections.nCopies(function.types().size(), "column");
            default -> List.of();
        };
    }

    /** 0 unless the source is a sequence. */
    private static int sequenceOid(Source.FunctionRows function) {
        return function.call() instanceof Expr.Call call
                        && call.routine() instanceof BuiltinRoutine
                        && call.routine().name().equals("sequence_row")
                        && call.arguments().getFirst() instanceof Expr.Constant sequence
                        && sequence.value() instanceof Long oid
                ? oid.intValue()
                : 0;
    }

    private static boolean isSystemView(Source.FunctionRows function) {
        return function.call() instanceof Expr.Call call && call.routine().kind() == Routine.Kind.VIEW;
    }

    String alias(int source) {
        return Keywords.quoteIdentifier(Objects.requireNonNull(aliases.get(source)));
    }

    String columnName(Expr.ColumnRef column) {
        return column.column() < 0
                ? SystemColumn.of(column.column()).label()
                : Objects.requireNonNull(columns.get(column.source())).get(column.column());
    }

    /** Null if the row is not that of one source, as for a join. */
    @Nullable
    String wholeRowAlias(Expr.Call row) {
        Set<Integer> sources = new HashSet<>();
        for (Expr member : Composites.membersOf(row)) {
            sources.add(member instanceof Expr.ColumnRef column && joinColumn(column) == null ? column.source() : -1);
        }
        return sources.size() == 1 && !sources.contains(-1)
                ? alias(sources.iterator().next())
                : null;
    }

    String typeName(Type type) {
        return names.type(type, Type.NO_TYPMOD);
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
        JoinNames joins = joinsInSight.getLast();
        JoinNames.Item named = joins == null ? new JoinNames.Item() : joins.of(join);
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
                            : " AS "
                                    + Keywords.quoteIdentifier(
                                            addUnique(new ArrayList<>(aliasesInSight), notation.usingAlias())));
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
        Tabular relation = relation(leaf);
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
            when sequenceOid(function) != 0 ->
                named(
                        leaf,
                        names.relation(sequenceOid(function)),
                        Objects.requireNonNull(names.catalog().relation(sequenceOid(function)))
                                .name());
            case Source.Derived derived -> named(leaf, lateral + "(" + queries.nested(derived.query()) + ")", null);
            case Source.ValueRows rows -> named(leaf, "(" + queries.values(rows) + ")", null);
            case Source.Combined combined ->
                named(leaf, "(" + queries.combination(combined, naturalColumns(leaf)) + ")", null);
            case Source.CommonScan scan -> common(leaf, scan.commonTable());
            case Source.WorkTable work -> common(leaf, work.commonTable());
            case Source.FunctionRows function
            when isSystemView(function) -> {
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
                + alias(leaf.id())
                + (!portable || fieldNames(functions) == null
                        ? list(Objects.requireNonNull(columns.get(leaf.id())))
                        : "");
    }

    /** Adds the alias and the column names, where they differ from those that the source has by itself. */
    private String named(Source.Leaf leaf, String text, @Nullable String naturalName) {
        List<String> chosen = Objects.requireNonNull(columns.get(leaf.id()));
        if (!chosen.equals(naturalColumns(leaf)) || (leaf instanceof Source.FunctionRows && naturalName == null)) {
            Tabular relation = relation(leaf);
            return text + " " + alias(leaf.id())
                    + list(IntStream.range(0, chosen.size())
                            .filter(i -> relation == null
                                    || !relation.columns().get(i).dropped())
                            .mapToObj(chosen::get)
                            .toList());
        }
        return Objects.equals(aliases.get(leaf.id()), naturalName) ? text : text + " " + alias(leaf.id());
    }

    private static String list(List<String> columnNames) {
        StringJoiner text = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (String name : columnNames) {
            text.add(Keywords.quoteIdentifier(name));
        }
        return text.toString();
    }
}
