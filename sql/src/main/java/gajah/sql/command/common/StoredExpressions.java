package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.AnalyzedView;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Deparser;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.routine.Builtins;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.DomainType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns expressions and queries into their stored form and back. */
public final class StoredExpressions {
    private final Context context;

    public StoredExpressions(Context context) {
        this.context = context;
    }

    public static Expression parse(StoredExpression stored) {
        return Parser.parseExpression(stored.sql());
    }

    public static Query parse(StoredQuery stored) {
        return (Query) Parser.parseScript(stored.sql()).getFirst().statement();
    }

    /** A column's default, or its generation expression. */
    public AnalyzedExpression analyzeValue(Expression value, Tabular relation, int position) {
        Column column = relation.columns().get(position);
        return column.isGenerated()
                ? Analyzer.generated(context, value, (Table) relation, position)
                : Analyzer.columnDefault(context, value, column.name(), new SizedType(column.type(), column.typmod()));
    }

    /** What a row gets if it is given nothing for the column; null for a plain NULL. */
    public @Nullable Expr valueOf(Tabular relation, int position) {
        Column column = relation.columns().get(position);
        StoredExpression stored = column.defaultValue() == null
                ? context.catalog().rules(column.type()).defaultValue()
                : column.defaultValue();
        if (stored == null && !(column.type() instanceof DomainType)) {
            return null;
        }
        return analyzeValue(stored == null ? Parser.parseExpression("NULL") : parse(stored), relation, position)
                .expr();
    }

    /** Null for a default that is plainly NULL, unless it overrides a domain's. */
    public @Nullable StoredExpression storeValue(Expression value, Tabular relation, int position) {
        Column column = relation.columns().get(position);
        AnalyzedExpression analyzed = analyzeValue(value, relation, position);
        boolean isNull = analyzed.expr() instanceof Expr.Constant constant && constant.value() == null;
        return isNull && !column.isGenerated() && !(column.type() instanceof DomainType)
                ? null
                : store(analyzed, relation);
    }

    public AnalyzedExpression analyzeCheck(Table.Check check, Table table) {
        return Analyzer.check(context, parse(check.condition()), table);
    }

    public AnalyzedExpression analyzeDomainDefault(Expression value, DomainType domain) {
        return Analyzer.columnDefault(
                context, value, domain.name(), new SizedType(domain.underlying(), domain.underlyingTypmod()));
    }

    public AnalyzedExpression analyzeDomainCheck(Expression condition, DomainType domain) {
        return Analyzer.domainCheck(context, condition, new SizedType(domain.underlying(), domain.underlyingTypmod()));
    }

    /** Locks what the expression names, so that it is neither dropped nor renamed before we commit. */
    public StoredExpression store(AnalyzedExpression analyzed, @Nullable Tabular relation) {
        analyzed.lookups().authorize(context);
        List<Integer> references = lockAll(analyzed.dependencies(), relation);
        return new StoredExpression(
                Deparser.stored(context, analyzed.expr(), relation), analyzed.columns(), references);
    }

    public StoredExpression storeTriggerCondition(AnalyzedExpression analyzed, Tabular relation) {
        analyzed.lookups().authorize(context);
        List<Integer> references = lockAll(analyzed.dependencies(), relation);
        return new StoredExpression(
                Deparser.storedTriggerCondition(context, analyzed.expr(), relation), analyzed.columns(), references);
    }

    public StoredQuery store(AnalyzedView analyzed) {
        List<Integer> references = lockAll(analyzed.dependencies(), null);
        return new StoredQuery(analyzed.sql(context), references, analyzed.columnUses());
    }

    /** Leaves out what is built in, and the holder itself, which may not be in the catalog yet. */
    private List<Integer> lockAll(List<Integer> oids, @Nullable Tabular holder) {
        Names names = new Names(context);
        List<Integer> references = new ArrayList<>();
        for (int oid : oids) {
            boolean own = holder != null
                    && (oid == holder.oid() || oid == holder.rowType().oid());
            if (!own
                    && oid >= Catalog.FIRST_USER_OID
                    && context.instance().service(Builtins.class).byOid(oid) == null) {
                names.lockReferenced(oid);
                references.add(oid);
            }
        }
        return List.copyOf(references);
    }
}
