package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The condition and the columns of a JOIN. */
final class Joins {
    private Joins() {}

    static FromClause.Item analyze(Scope scope, FromItem.Join join, FromClause.Item left, FromClause.Item right) {
        List<Scope.Visible> inputs = FromClause.concat(left.names(), right.names());
        List<Range.Field> leftFields = ColumnReferences.columnsOf(left.names());
        List<Range.Field> rightFields = ColumnReferences.columnsOf(right.names());
        List<String> using = join.natural() ? commonNames(leftFields, rightFields) : join.using();
        List<Expr> conditions = new ArrayList<>();
        List<Range.Field> merged = new ArrayList<>();
        for (String name : using) {
            if (using.indexOf(name) < merged.size()) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_COLUMN,
                        "column name \"" + name + "\" appears more than once in USING clause");
            }
            for (Range.Field field : ColumnReferences.columnsOf(inputs)) {
                if (field.name().equals(name)) {
                    scope.analysis.resolver.demands.read(field.column());
                }
            }
            Expr leftValue = take(leftFields, name, "left");
            Expr rightValue = take(rightFields, name, "right");
            conditions.add(Operators.apply(scope.analysis, "=", leftValue, rightValue, 0));
            Expr value = merge(scope.analysis, kindOf(join), leftValue, rightValue);
            merged.add(new Range.Field(name, value));
        }
        Expression.FunctionCall mark = JoinNotation.mark(join);
        Expression on = mark == null ? join.on() : JoinNotation.condition(mark);
        if (on != null) {
            scope.visible = inputs;
            conditions.add(scope.condition(on, Clause.JOIN_CONDITION, "JOIN/ON"));
        }
        List<Range.Field> fields = new ArrayList<>(merged);
        fields.addAll(leftFields);
        fields.addAll(rightFields);
        List<Scope.Visible> names = visibleNames(scope, join, inputs, merged, fields);

        boolean full = join.kind() == FromItem.Join.Kind.FULL;
        if (full || join.kind() == FromItem.Join.Kind.RIGHT) {
            markNullable(scope, left.source());
        }
        if (full || join.kind() == FromItem.Join.Kind.LEFT) {
            markNullable(scope, right.source());
        }
        Expr condition = conditions.isEmpty() ? null : Predicates.and(conditions);
        Source.Join joined = new Source.Join(kindOf(join), left.source(), right.source(), condition);
        if (scope.analysis.keepsNotation && mark != null && scope.analysis.resolver.inStoredText) {
            scope.analysis.origins.addNotation(joined, JoinNotation.read(mark));
        } else if (scope.analysis.keepsNotation && (on == null || join.alias() != null)) {
            scope.analysis.origins.addNotation(joined, JoinNotation.of(join, using, joined, fields));
        }
        return new FromClause.Item(joined, names);
    }

    /** An alias hides the names of the join's inputs. */
    private static List<Scope.Visible> visibleNames(
            Scope scope,
            FromItem.Join join,
            List<Scope.Visible> inputs,
            List<Range.Field> merged,
            List<Range.Field> fields) {
        List<Scope.Visible> names = new ArrayList<>();
        if (join.alias() == null) {
            for (Scope.Visible input : inputs) {
                if (input.range().name() != null) {
                    names.add(Scope.Visible.byNameOnly(input.range()));
                }
            }
            if (join.usingAlias() != null) {
                Scope.Visible alias = Scope.Visible.byNameOnly(scope.add(Range.over(scope, join.usingAlias(), merged)));
                FromClause.checkConflicts(names, List.of(alias));
                names.add(alias);
            }
        }
        names.add(new Scope.Visible(scope.add(Range.over(scope, null, fields).aliased(join.alias()))));
        return names;
    }

    static void markNullable(Scope scope, Source source) {
        switch (source) {
            case Source.Leaf leaf -> scope.nullableSources.set(leaf.id());
            case Source.Join join -> {
                markNullable(scope, join.left());
                markNullable(scope, join.right());
            }
        }
    }

    private static Source.Join.Kind kindOf(FromItem.Join join) {
        return switch (join.kind()) {
            case INNER -> Source.Join.Kind.INNER;
            case LEFT -> Source.Join.Kind.LEFT;
            case RIGHT -> Source.Join.Kind.RIGHT;
            case FULL -> Source.Join.Kind.FULL;
        };
    }

    private static List<String> commonNames(List<Range.Field> left, List<Range.Field> right) {
        Set<String> rightNames = new HashSet<>();
        for (Range.Field field : right) {
            rightNames.add(field.name());
        }
        List<String> common = new ArrayList<>();
        for (Range.Field field : left) {
            if (rightNames.contains(field.name())) {
                common.add(field.name());
            }
        }
        return common;
    }

    /** Removes a USING column from one side's columns. */
    private static Expr take(List<Range.Field> fields, String name, String side) {
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                if (found >= 0) {
                    throw new DatabaseException(
                            SqlState.AMBIGUOUS_COLUMN,
                            "common column name \"" + name + "\" appears more than once in " + side + " table");
                }
                found = i;
            }
        }
        if (found < 0) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_COLUMN,
                    "column \"" + name + "\" specified in USING clause does not exist in " + side + " table");
        }
        return fields.remove(found).value();
    }

    /** The value of a USING column comes from the side that is never filled with NULLs. */
    static Expr merge(Analysis analysis, Source.Join.Kind kind, Expr left, Expr right) {
        List<Expr> sides = new ArrayList<>(analysis.coercion.unify(List.of(left, right), "JOIN/USING"));
        Type type = sides.getFirst().type();
        int typmod = Coercion.commonTypmod(sides);
        sides.replaceAll(side -> side.typmod() == typmod ? side : new Expr.Relabel(side, type, typmod));
        return switch (kind) {
            case INNER -> sides.getFirst() != left && sides.getLast() == right ? right : sides.getFirst();
            case LEFT -> sides.getFirst();
            case RIGHT -> sides.getLast();
            case FULL -> new Expr.Coalesce(List.copyOf(sides), type, typmod);
        };
    }
}
