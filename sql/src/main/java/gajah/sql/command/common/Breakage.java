package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedBody;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored SQL that a change has broken, by analyzing it again. That catches what no recorded dependency does:
 * a view, check or policy that reads a field of a row type.
 */
public final class Breakage {
    private final Context context;
    private final StoredExpressions expressions;
    private final List<Part> broken = new ArrayList<>();

    private Breakage(Context context) {
        this.context = context;
        expressions = new StoredExpressions(context);
    }

    /** What no longer works, now that a table or type has lost a column or an attribute. */
    static List<Part> find(Context context, int changedOid) {
        Breakage breakage = new Breakage(context);
        for (int oid : Rewrites.affected(context.catalog(), List.of(changedOid))) {
            breakage.examinePrinted(context.catalog().object(oid));
            breakage.examineWritten(context.catalog().object(oid));
        }
        return breakage.broken;
    }

    /** After a column or attribute has been added, or has changed its type. */
    public static void requireNone(Context context, int changedOid) {
        Breakage breakage = new Breakage(context);
        for (int oid : Rewrites.affected(context.catalog(), List.of(changedOid))) {
            breakage.examinePrinted(context.catalog().object(oid));
        }
        for (Part part : breakage.broken) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot alter " + ObjectDescriptions.describe(context, changedOid) + " because that would break "
                            + ObjectDescriptions.describe(context, part));
        }
    }

    /** Those whose SQL was printed from its analysis. */
    private void examinePrinted(@Nullable CatalogObject object) {
        switch (object) {
            case Tabular relation -> examine(relation);
            case Policy policy ->
                test(
                        Part.object(policy.oid()),
                        () -> policy.conditions().forEach(condition -> Analyzer.view(context, condition)));
            case Auxiliary.ExtendedStatistics statistics
            when context.catalog().table(statistics.tableOid()) instanceof Table table ->
                test(
                        Part.object(statistics.oid()),
                        () -> statistics
                                .expressions()
                                .forEach(key -> Analyzer.statisticsKey(context, StoredExpressions.parse(key), table)));
            case UserType domain
            when domain.type() instanceof DomainType type -> {
                for (Table.Check check : domain.rules().checks()) {
                    test(
                            new Part(domain.oid(), Part.Kind.CHECK, check.oid()),
                            () -> expressions.analyzeDomainCheck(StoredExpressions.parse(check.condition()), type));
                }
            }
            case null, default -> {}
        }
    }

    /**
     * Those that keep the user's text. A {@code *} in it may fit again once a second table has gained the column too.
     */
    private void examineWritten(@Nullable CatalogObject object) {
        if (object instanceof RewriteRule rule) {
            test(Part.object(rule.oid()), () -> RuleBodies.analyze(context, rule));
        } else if (object instanceof UserRoutine routine && routine.hasStandardBody()) {
            test(Part.object(routine.oid()), () -> new AnalyzedBody(context, routine));
        }
    }

    private void examine(Tabular relation) {
        int oid = relation.oid();
        if (relation.query() != null) {
            test(Part.object(oid), () -> {
                List<ResultColumn> columns = Analyzer.view(context, relation).columns();
                for (int n = 0; n < columns.size(); n++) {
                    requireType(relation.columns().get(n).type(), columns.get(n).type());
                }
            });
        }
        for (int n = 0; n < relation.columns().size(); n++) {
            int position = n;
            Column column = relation.columns().get(position);
            if (column.defaultValue() instanceof StoredExpression value) {
                test(
                        new Part(oid, column.isGenerated() ? Part.Kind.COLUMN : Part.Kind.DEFAULT, position),
                        () -> expressions.analyzeValue(StoredExpressions.parse(value), relation, position));
            }
        }
        for (Trigger trigger : relation.triggers()) {
            if (trigger.when() instanceof StoredExpression when) {
                test(
                        new Part(oid, Part.Kind.TRIGGER, trigger.oid()),
                        () -> Analyzer.triggerCondition(context, StoredExpressions.parse(when), relation));
            }
        }
        if (relation instanceof Table table) {
            table.checks()
                    .forEach(check -> test(
                            new Part(oid, Part.Kind.CHECK, check.oid()), () -> expressions.analyzeCheck(check, table)));
            table.indexes()
                    .forEach(index -> test(new Part(oid, Part.Kind.INDEX, index.oid()), () -> examine(table, index)));
        }
    }

    private void examine(Table table, Index index) {
        for (Index.Key key : index.keys()) {
            if (key.expression() instanceof StoredExpression stored) {
                requireType(
                        key.type(table),
                        Analyzer.indexExpression(context, StoredExpressions.parse(stored), table)
                                .expr()
                                .type());
            }
        }
        if (index.predicate() != null) {
            Analyzer.indexPredicate(context, StoredExpressions.parse(index.predicate()), table);
        }
    }

    private static void requireType(Type recorded, Type actual) {
        if (recorded.oid() != actual.oid()) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "type " + recorded + " has become " + actual);
        }
    }

    private void test(Part part, Runnable analysis) {
        try {
            analysis.run();
        } catch (DatabaseException e) {
            if (!e.code().startsWith("42")) {
                throw e;
            }
            // A view that reads itself was no better before.
            if (!e.is(SqlState.INVALID_OBJECT_DEFINITION)) {
                broken.add(part);
            }
        }
    }
}
