package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;
import static gajah.sql.syntax.Keywords.quoteIdentifier;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Prints indexes, constraints, triggers and views back as the SQL that would make them. */
public final class Definitions {
    private Definitions() {}

    @Builtin(value = "pg_get_indexdef(oid) #1643", volatility = STABLE)
    public static @Nullable String index(Context context, int oid) {
        return indexPart(context, oid, 0, false);
    }

    /** The column counts from 1, and is 0 for the whole statement. */
    @Builtin(value = "pg_get_indexdef(oid, int4, bool) #2507", volatility = STABLE)
    public static @Nullable String indexPart(Context context, int oid, int column, boolean pretty) {
        return context.sessionCatalog().pinned(() -> {
            if (!(context.catalog().relation(oid) instanceof TableIndex(Table table, Index index))) {
                return null;
            }
            ExpressionTexts texts = new ExpressionTexts(context, pretty);
            if (column != 0) {
                List<String> columns = new ArrayList<>();
                keysAsWritten(index).forEach(key -> columns.add(key(texts, table, key)));
                index.included().forEach(position -> columns.add(columnName(table, position)));
                return column > 0 && column <= columns.size() ? columns.get(column - 1) : "";
            }
            StringJoiner keys = new StringJoiner(", ", " (", ")");
            keysAsWritten(index).forEach(key -> keys.add(key(texts, table, key) + ordering(texts.context(), key)));
            String predicate = texts.predicate(table, index);
            return "CREATE " + (index.unique() || index.isTemporal() ? "UNIQUE " : "") + "INDEX "
                    + quoteIdentifier(index.name()) + " ON "
                    + (table.partitionKey() == null ? "" : "ONLY ") + relationName(context, table, pretty) + " USING "
                    + AccessMethodViews.methodName(index) + keys
                    + included(table, index)
                    + (index.nullsNotDistinct() ? " NULLS NOT DISTINCT" : "") + options(index.options())
                    + (predicate == null ? "" : " WHERE " + predicate);
        });
    }

    static String key(ExpressionTexts texts, Table table, Index.Key key) {
        StoredExpression expression = key.expression();
        if (expression == null) {
            Type shown = key.expressionType();
            return columnName(table, key.column())
                    + (shown == null || Collations.oidOf(shown) == Collations.oidOf(key.type(table))
                            ? ""
                            : " COLLATE " + Collations.name(texts.context(), Collations.oidOf(shown)));
        }
        String text = Objects.requireNonNull(texts.key(table, key));
        if (Parser.parseExpression(expression.sql())
                instanceof Expression.Collate(Expression operand, QualifiedName name, int position)) {
            String clause = " COLLATE " + Collations.name(texts.context(), Collations.oidOf(key.type(table)));
            String value = text.substring(text.endsWith(clause) ? 0 : 1, text.lastIndexOf(clause));
            boolean plain = operand instanceof Expression.ColumnReference
                    || operand instanceof Expression.FunctionCall
                    || (texts.pretty() && operand instanceof Expression.Operator && value.startsWith("("));
            return (plain ? value : "(" + value + ")") + clause;
        }
        return isCall(expression.sql()) ? text : "(" + text + ")";
    }

    /**
     * For stored SQL, in which an operator, a cast or a literal never begins with a name and ends with a parenthesis.
     */
    static boolean isCall(String sql) {
        return sql.endsWith(")") && (sql.charAt(0) == '"' || Character.isJavaIdentifierStart(sql.charAt(0)));
    }

    private static String ordering(Context context, Index.Key key) {
        String operatorClass = context.catalog().object(key.classOid()) instanceof Auxiliary own
                ? own.sqlName(context.catalog(), context.searchPath())
                : key.operatorClass();
        String nulls = key.nullsFirst() == key.descending() ? "" : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return (operatorClass == null ? "" : " " + operatorClass) + (key.descending() ? " DESC" : "") + nulls;
    }

    private static String included(Table table, Index index) {
        return index.included().isEmpty() ? "" : " INCLUDE (" + columnNames(table, index.included()) + ")";
    }

    private static String options(List<String> options) {
        StringJoiner all = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
        for (String option : options) {
            String[] parts = option.split("=", 2);
            all.add(quoteIdentifier(parts[0]) + "="
                    + (quoteIdentifier(parts[1]).equals(parts[1]) ? parts[1] : literal(parts[1])));
        }
        return all.toString();
    }

    @Builtin(value = "pg_get_constraintdef(oid) #1387", volatility = STABLE)
    public static @Nullable String constraint(Context context, int oid) {
        return constraintPretty(context, oid, false);
    }

    @Builtin(value = "pg_get_constraintdef(oid, bool) #2508", volatility = STABLE)
    public static @Nullable String constraintPretty(Context context, int oid, boolean pretty) {
        return context.sessionCatalog().pinned(() -> {
            ConstraintEntry entry = ConstraintEntry.all(context).get(oid);
            if (entry == null) {
                return null;
            }
            String body = switch (entry.source()) {
                case Table.Check check ->
                    "CHECK (" + new ExpressionTexts(context, pretty).check(entry.holder(), check) + ")"
                            + (check.noInherit() ? " NO INHERIT" : "");
                case Index index
                when entry.kind() == 'x' ->
                    exclusion(new ExpressionTexts(context, pretty), (Table) entry.holder(), index);
                case Index index ->
                    (entry.kind() == 'p'
                                    ? "PRIMARY KEY"
                                    : index.nullsNotDistinct() ? "UNIQUE NULLS NOT DISTINCT" : "UNIQUE")
                            + " (" + columnNames((Table) entry.holder(), entry.columns())
                            + (index.isTemporal() ? " WITHOUT OVERLAPS)" : ")")
                            + included((Table) entry.holder(), index);
                case ForeignKey key -> foreignKey(context, (Table) entry.holder(), key);
                case Trigger trigger -> "TRIGGER";
                default ->
                    entry.holder() instanceof Table table
                            ? "NOT NULL " + columnNames(table, entry.columns())
                                    + (table.lineage().unsharedNotNulls().contains(oid) ? " NO INHERIT" : "")
                            : "NOT NULL";
            };
            return body
                    + (entry.deferral().isDeferrable() ? " DEFERRABLE" : "")
                    + (entry.deferral() == Deferral.DEFERRED ? " INITIALLY DEFERRED" : "")
                    + (!entry.enforced() ? " NOT ENFORCED" : entry.validated() ? "" : " NOT VALID");
        });
    }

    static List<Index.Key> keysAsWritten(Index index) {
        return index.writtenOrder().stream().map(index.keys()::get).toList();
    }

    private static String exclusion(ExpressionTexts texts, Table table, Index index) {
        Index.Exclusion exclusion = Objects.requireNonNull(index.exclusion());
        StringJoiner elements = new StringJoiner(", ", " (", ")");
        for (int place : index.writtenOrder()) {
            Index.Key key = index.keys().get(place);
            elements.add(key(texts, table, key) + ordering(texts.context(), key) + " WITH "
                    + exclusion.operators().get(place));
        }
        String predicate = texts.predicate(table, index);
        return "EXCLUDE USING " + exclusion.method() + elements + included(table, index) + options(index.options())
                + (predicate == null ? "" : " WHERE (" + predicate + ")");
    }

    private static String foreignKey(Context context, Table table, ForeignKey key) {
        Table referenced = Objects.requireNonNull(context.catalog().table(key.referencedTableOid()));
        return "FOREIGN KEY (" + keyColumns(table, key.columns(), key) + ") REFERENCES "
                + relationName(context, referenced, true)
                + "(" + keyColumns(referenced, key.referencedColumns(), key) + ")"
                + (key.matchFull() ? " MATCH FULL" : "")
                + action(" ON UPDATE ", key.onUpdate()) + action(" ON DELETE ", key.onDelete())
                + (key.onDeleteColumns().isEmpty() ? "" : " (" + columnNames(table, key.onDeleteColumns()) + ")");
    }

    private static String keyColumns(Table table, List<Integer> positions, ForeignKey key) {
        return key.period()
                ? columnNames(table, positions.subList(0, positions.size() - 1)) + ", PERIOD "
                        + columnName(table, positions.getLast())
                : columnNames(table, positions);
    }

    private static String action(String event, ForeignKey.Action action) {
        return action == ForeignKey.Action.NO_ACTION ? "" : event + words(action);
    }

    public static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    @Builtin(value = "pg_get_triggerdef(oid) #1662", volatility = STABLE)
    public static @Nullable String trigger(Context context, int oid) {
        return triggerPretty(context, oid, false);
    }

    @Builtin(value = "pg_get_triggerdef(oid, bool) #2730", volatility = STABLE)
    public static @Nullable String triggerPretty(Context context, int oid, boolean pretty) {
        return context.sessionCatalog().pinned(() -> {
            if (!(TriggerEntry.all(context).get(oid) instanceof TriggerEntry(Tabular relation, Trigger trigger))) {
                return null;
            }
            StringJoiner sql = new StringJoiner(" ")
                    .add(trigger.constraint() ? "CREATE CONSTRAINT TRIGGER" : "CREATE TRIGGER")
                    .add(quoteIdentifier(trigger.name()))
                    .add(words(trigger.timing()))
                    .add(events(relation, trigger))
                    .add("ON " + relationName(context, relation, pretty));
            if (trigger.constraint()) {
                Relation from = context.catalog().relation(trigger.fromTableOid());
                if (from != null) {
                    sql.add("FROM " + relationName(context, from, true));
                }
                sql.add(trigger.deferral().isDeferrable() ? "DEFERRABLE" : "NOT DEFERRABLE")
                        .add(trigger.deferral() == Deferral.DEFERRED ? "INITIALLY DEFERRED" : "INITIALLY IMMEDIATE");
            }
            String transitions = transition(" OLD", trigger.oldTable()) + transition(" NEW", trigger.newTable());
            if (!transitions.isEmpty()) {
                sql.add("REFERENCING" + transitions);
            }
            sql.add(trigger.forEachRow() ? "FOR EACH ROW" : "FOR EACH STATEMENT");
            if (trigger.when() != null) {
                sql.add("WHEN (" + new ExpressionTexts(context, pretty).condition(relation, trigger) + ")");
            }
            return sql.add(triggerAction(context, trigger)).toString();
        });
    }

    private static String transition(String side, @Nullable String name) {
        return name == null ? "" : side + " TABLE AS " + quoteIdentifier(name);
    }

    private static String events(Tabular relation, Trigger trigger) {
        StringJoiner events = new StringJoiner(" OR ");
        for (Trigger.Event event :
                List.of(Trigger.Event.INSERT, Trigger.Event.DELETE, Trigger.Event.UPDATE, Trigger.Event.TRUNCATE)) {
            if (trigger.events().contains(event)) {
                boolean hasColumns = event == Trigger.Event.UPDATE
                        && !trigger.updateColumns().isEmpty();
                events.add(event.name() + (hasColumns ? " OF " + columnNames(relation, trigger.updateColumns()) : ""));
            }
        }
        return events.toString();
    }

    public static String triggerAction(Context context, Trigger trigger) {
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        trigger.arguments().forEach(argument -> arguments.add(literal(argument)));
        return "EXECUTE FUNCTION "
                + RoutineNames.name(context, Objects.requireNonNull(RoutineViews.find(context, trigger.routineOid())))
                + arguments;
    }

    @Builtin(value = "pg_get_viewdef(oid) #1641", volatility = STABLE)
    public static @Nullable String view(Context context, int oid) {
        return viewPretty(context, oid, false);
    }

    @Builtin(value = "pg_get_viewdef(oid, bool) #2506", volatility = STABLE)
    public static @Nullable String viewPretty(Context context, int oid, boolean pretty) {
        return context.sessionCatalog()
                .pinned(() -> context.catalog().object(oid) instanceof Tabular view && view.query() != null
                        ? Analyzer.view(context, view).display(context, pretty) + ";"
                        : null);
    }

    /** Each column is on a line of its own, whatever the width. */
    @Builtin(value = "pg_get_viewdef(oid, int4) #3159", volatility = STABLE)
    public static @Nullable String viewWrapped(Context context, int oid, int width) {
        return viewPretty(context, oid, true);
    }

    @Builtin(value = "pg_get_viewdef #1640", volatility = STABLE)
    public static @Nullable String viewNamed(Context context, String name) {
        return viewNamedPretty(context, name, false);
    }

    @Builtin(value = "pg_get_viewdef #2505", volatility = STABLE)
    public static @Nullable String viewNamedPretty(Context context, String name, boolean pretty) {
        return viewPretty(context, ObjectNames.regclass(context, name), pretty);
    }

    @Builtin(value = "pg_get_ruledef(oid) #1573", volatility = STABLE)
    public static @Nullable String rule(Context context, int oid) {
        return rulePretty(context, oid, false);
    }

    @Builtin(value = "pg_get_ruledef(oid, bool) #2504", volatility = STABLE)
    public static @Nullable String rulePretty(Context context, int oid, boolean pretty) {
        return context.sessionCatalog()
                .pinned(() -> context.catalog().object(oid) instanceof Tabular view && view.query() != null
                        ? "CREATE RULE \"_RETURN\" AS\n    ON SELECT TO " + relationName(context, view, pretty)
                                + " DO INSTEAD " + viewPretty(context, oid, pretty)
                        : context.catalog().object(oid) instanceof RewriteRule rule
                                ? RuleViews.definition(context, rule, pretty)
                                : null);
    }

    /** Pretty leaves out the schema where the search path allows it. */
    static String relationName(Context context, Relation relation, boolean pretty) {
        return ObjectNames.qualified(
                context,
                pretty && ObjectNames.find(context, relation.name()) == relation.oid(),
                relation.schemaOid(),
                relation.name());
    }

    private static String columnName(Tabular relation, int position) {
        return quoteIdentifier(relation.columns().get(position).name());
    }

    private static String columnNames(Tabular relation, List<Integer> positions) {
        return String.join(
                ", ",
                positions.stream()
                        .map(position -> columnName(relation, position))
                        .toList());
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
