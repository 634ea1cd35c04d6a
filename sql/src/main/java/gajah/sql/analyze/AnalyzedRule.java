package gajah.sql.analyze;

import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.context.Context;
import gajah.sql.query.CommonTable;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** The body of a rule that is being defined, checked against its relation. */
public final class AnalyzedRule {
    private final Analysis analysis;
    private final String text;
    private final RuleCommand.Body body;

    public AnalyzedRule(Context context, Tabular relation, Trigger.Event event, String text) {
        this.text = text;
        body = Parser.parseRuleBody(text);
        analysis = new Analysis(context, Inputs.none());
        analysis.keepsNotation = true;
        analysis.definesRule = true;
        Scope outer = new Scope(analysis, null);
        Range oldRow = Range.of(outer, relation, analysis.newId());
        Range newRow = Range.of(outer, relation, analysis.newId());
        Scope rows = Rewriter.ruleScope(analysis, event, oldRow, newRow);
        List<Expr> all = Exprs.conjuncts(Rewriter.condition(rows, body));
        boolean returns = false;
        for (Statement action : body.actions()) {
            QueryTree tree = Writes.statement(rows.child(), action);
            Exprs.forEachExpression(tree, all::add);
            for (CommonTable table : tree.with()) {
                Exprs.forEachExpression(table.query(), expr -> {
                    if (reads(expr, oldRow.source()) || reads(expr, newRow.source())) {
                        throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED, "cannot refer to OLD or NEW within WITH query");
                    }
                });
            }
            if (tree instanceof QueryTree.Write && !tree.targets().isEmpty()) {
                if (returns || !body.instead() || body.condition() != null) {
                    throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "a rule may have one RETURNING list, and only if it is unconditional and INSTEAD");
                }
                returns = true;
                checkReturning(tree.columns(), oldRow.fields());
            }
        }
        int absent = event == Trigger.Event.INSERT
                ? oldRow.source()
                : event == Trigger.Event.DELETE ? newRow.source() : Range.NO_SOURCE;
        if (all.stream().anyMatch(expr -> reads(expr, absent))) {
            throw invalid("ON " + event + " rule cannot use " + (event == Trigger.Event.INSERT ? "OLD" : "NEW"));
        }
    }

    static boolean reads(Expr expr, int source) {
        return Exprs.contains(expr, node -> node instanceof Expr.ColumnRef column && column.source() == source);
    }

    private static void checkReturning(List<ResultColumn> returned, List<Range.Field> fields) {
        if (returned.size() != fields.size()) {
            throw invalid("RETURNING list has too " + (returned.size() > fields.size() ? "many" : "few") + " entries");
        }
        for (int i = 0; i < fields.size(); i++) {
            if (returned.get(i).type().bare() != fields.get(i).column().type().bare()) {
                throw invalid("RETURNING list's entry " + (i + 1) + " has different type from column \""
                        + fields.get(i).name() + "\"");
            }
        }
    }

    private static DatabaseException invalid(String message) {
        return new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, message);
    }

    public RuleCommand.Body body() {
        return body;
    }

    /** The text of a stored rule, after a change of names. */
    public String renamed() {
        return analysis.mentions.renamed(text, 0, analysis.context.catalog());
    }

    public boolean meansTheSameAs(AnalyzedRule other) {
        return analysis.mentions.meanings().equals(other.analysis.mentions.meanings())
                && analysis.resolver.dependencies().equals(other.analysis.resolver.dependencies());
    }

    public StoredQuery stored() {
        return new StoredQuery(
                analysis.resolver.withSchemas(text, 0),
                analysis.resolver.dependencies(),
                analysis.writtenColumns.stream().distinct().toList());
    }
}
