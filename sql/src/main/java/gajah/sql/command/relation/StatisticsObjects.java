package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** CREATE STATISTICS. */
final class StatisticsObjects {
    private static final int MAX_KEYS = 8;
    private static final List<String> KINDS = List.of("ndistinct", "dependencies", "mcv");
    private static final String KIND_LETTERS = "dfm";

    private final Context context;
    private final Names names;
    private final Auxiliaries auxiliaries;

    StatisticsObjects(Context context) {
        this.context = context;
        names = new Names(context);
        auxiliaries = new Auxiliaries(context);
    }

    void create(AuxiliaryCommand.CreateStatistics create) {
        names.requireUsage(create.table());
        Relation relation = names.lockRelation(create.table(), LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (!(relation instanceof Table table)) {
            throw Errors.notFor("cannot define statistics for relation " + Errors.quote(relation.name()), relation);
        }
        context.access().requireOwner(table);
        int schemaOid = create.name() == null ? table.schemaOid() : names.creationSchema(create.name());
        context.access().requireCreate(schemaOid);
        List<Expression> keys = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (IndexElement key : create.keys()) {
            keys.add(
                    key.expression() == null
                            ? new Expression.ColumnReference(List.of(Objects.requireNonNull(key.column())), 0)
                            : key.expression().expression());
            nameParts.add(Objects.requireNonNullElse(key.column(), "expr"));
        }
        String name = create.name() == null
                ? chooseName(table, nameParts)
                : create.name().name();
        if (!auxiliaries.tryClaim(schemaOid, ExtendedStatistics.KIND, "", name)) {
            Errors.failOrSkip(
                    context,
                    create.ifNotExists(),
                    Errors.duplicate(SqlState.DUPLICATE_OBJECT, ExtendedStatistics.KIND, name));
            return;
        }
        define(table, schemaOid, name, keys, kinds(create.kinds(), keys.size()));
    }

    /** For LIKE, once the table is in the catalog. */
    ExtendedStatistics copy(ExtendedStatistics original, Table source, Table table) {
        List<Expression> keys = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (int position : original.columns()) {
            nameParts.add(source.columns().get(position).name());
            keys.add(new Expression.ColumnReference(List.of(nameParts.getLast()), 0));
        }
        for (StoredExpression expression : original.expressions()) {
            nameParts.add("expr");
            keys.add(StoredExpressions.parse(expression));
        }
        return define(table, table.schemaOid(), chooseName(table, nameParts), keys, original.kinds());
    }

    private String chooseName(Table table, List<String> parts) {
        return DefaultNames.choose(
                table.name(),
                parts,
                "stat",
                name -> auxiliaries.tryClaim(table.schemaOid(), ExtendedStatistics.KIND, "", name));
    }

    private static String kinds(List<String> written, int keys) {
        Errors.refuseIf(keys == 1 && !written.isEmpty(), "naming the kinds of statistics on a single expression");
        for (String kind : written) {
            if (!KINDS.contains(kind)) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR, "unrecognized statistics kind " + Errors.quote(kind));
            }
        }
        StringBuilder letters = new StringBuilder();
        for (String kind : KINDS) {
            if (keys > 1 && (written.isEmpty() || written.contains(kind))) {
                letters.append(KIND_LETTERS.charAt(KINDS.indexOf(kind)));
            }
        }
        return letters.toString();
    }

    private ExtendedStatistics define(Table table, int schemaOid, String name, List<Expression> keys, String kinds) {
        if (keys.size() > MAX_KEYS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "cannot have more than " + MAX_KEYS + " columns in statistics");
        }
        TreeSet<Integer> columns = new TreeSet<>();
        List<StoredExpression> expressions = new ArrayList<>();
        for (Expression key : keys) {
            AnalyzedExpression analyzed = Analyzer.statisticsKey(context, key, table);
            check(table, analyzed.expr(), keys.size());
            StoredExpression stored = new StoredExpressions(context).store(analyzed, table);
            if (analyzed.expr() instanceof Expr.ColumnRef column
                    ? !columns.add(column.column())
                    : expressions.contains(stored)) {
                throw new DatabaseException(
                        SqlState.DUPLICATE_COLUMN, "duplicate column or expression in statistics definition");
            }
            if (!(analyzed.expr() instanceof Expr.ColumnRef)) {
                expressions.add(stored);
            }
        }
        if (keys.size() == 1 && expressions.isEmpty()) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION, "extended statistics require at least 2 columns");
        }
        ExtendedStatistics made = new ExtendedStatistics(
                names.newOid(),
                schemaOid,
                name,
                table.oid(),
                List.copyOf(columns),
                List.copyOf(expressions),
                kinds,
                -1);
        context.sessionCatalog().put(made);
        return made;
    }

    private static void check(Table table, Expr key, int keys) {
        for (Expr.ColumnRef column : Exprs.outerReferences(key)) {
            Errors.refuseIf(column.column() < 0, "statistics creation on system columns");
            Errors.refuseIf(
                    table.columns().get(column.column()).generation() == Column.Generation.VIRTUAL,
                    "statistics creation on virtual generated columns");
        }
        Type type = key.type();
        Errors.refuseIf(keys > 1 && !type.isOrdered(), "statistics on a type that has no order, as " + type + ",");
    }
}
