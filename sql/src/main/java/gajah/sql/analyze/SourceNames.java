package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Tabular;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.CompositeType;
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
import org.jspecify.annotations.Nullable;

/** Chooses the names that the sources of one query, and their columns, are printed under. No two in sight are alike. */
final class SourceNames {
    /** Leaves room for a suffix within the length of a name. */
    private static final int MAX_STEM_BYTES = 56;

    private final Analysis analysis;
    private final SqlNames names;
    private final boolean portable;
    private final Map<Integer, String> aliases = new HashMap<>();
    private final Map<Integer, List<String>> columns = new HashMap<>();

    /** Those of the select being printed and of the selects around it. */
    private final List<String> aliasesInSight = new ArrayList<>();

    /** The same, as the analyzed text has them. */
    private final List<String> writtenInSight = new ArrayList<>();

    /** For each of those selects; null for one whose joins need no names. */
    private final List<@Nullable JoinNames> joinsInSight = new ArrayList<>();

    SourceNames(Analysis analysis, SqlNames names, SqlStyle style) {
        this.analysis = analysis;
        this.names = names;
        portable = style == SqlStyle.PORTABLE;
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
    @Nullable
    List<String> fieldNames(Origins.@Nullable Functions functions) {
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

    private static String shortened(String name) {
        byte[] bytes = Utf8.encode(name);
        return Utf8.decode(bytes, 0, Utf8.clip(bytes, 0, bytes.length, MAX_STEM_BYTES));
    }

    /** The table or view as it is now. */
    @Nullable
    Tabular relation(Source.Leaf leaf) {
        int oid = analysis.origins.relationOid(leaf.id());
        return oid == 0 ? null : (Tabular) names.catalog().relation(oid);
    }

    /** What the columns are called if the alias does not say; made up where there is no telling. */
    List<String> naturalColumns(Source.Leaf leaf) {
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
    static int sequenceOid(Source.FunctionRows function) {
        return function.call() instanceof Expr.Call call
                        && call.routine() instanceof BuiltinRoutine
                        && call.routine().name().equals("sequence_row")
                        && call.arguments().getFirst() instanceof Expr.Constant sequence
                        && sequence.value() instanceof Long oid
                ? oid.intValue()
                : 0;
    }

    static boolean isSystemView(Source.FunctionRows function) {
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

    List<String> columns(int source) {
        return Objects.requireNonNull(columns.get(source));
    }

    boolean hasAlias(int source, @Nullable String name) {
        return Objects.equals(aliases.get(source), name);
    }

    /** The wanted name, or one like it that is not in sight. */
    String unused(String wanted) {
        return addUnique(new ArrayList<>(aliasesInSight), wanted);
    }

    /** For a join of the innermost select. */
    JoinNames.Item of(Source.Join join) {
        JoinNames joins = joinsInSight.getLast();
        return joins == null ? new JoinNames.Item() : joins.of(join);
    }
}
