package gajah.sql.system;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Deparser;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints the catalog's stored expressions for this session's search path. Each is null if there is no such expression.
 */
public record ExpressionTexts(Context context, boolean pretty) {
    public @Nullable String columnDefault(Tabular relation, int position) {
        Column column = relation.columns().get(position);
        return print(
                column.defaultSql(),
                relation,
                value -> column.isGenerated()
                        ? Analyzer.generated(context, value, (Table) relation, position)
                        : Analyzer.columnDefault(
                                context, value, column.name(), new SizedType(column.type(), column.typmod())));
    }

    public @Nullable String domainDefault(UserType domain) {
        return print(
                sql(domain.rules().defaultValue()),
                null,
                value -> Analyzer.columnDefault(context, value, domain.name(), underlying(domain)));
    }

    public @Nullable String parameterDefault(UserRoutine.Parameter parameter) {
        if (parameter.type().isPolymorphic()) {
            return parameter.defaultSql();
        }
        return print(
                parameter.defaultSql(),
                null,
                value -> Analyzer.columnDefault(
                        context, value, parameter.name(), new SizedType(parameter.type(), Type.NO_TYPMOD)));
    }

    public @Nullable String check(CatalogObject holder, Table.Check check) {
        return holder instanceof Table table
                ? print(check.sql(), table, value -> Analyzer.check(context, value, table))
                : print(
                        check.sql(),
                        null,
                        value -> Analyzer.domainCheck(context, value, underlying((UserType) holder)));
    }

    @Nullable
    String key(Table table, Index.Key key) {
        return print(sql(key.expression()), table, value -> Analyzer.indexExpression(context, value, table));
    }

    public String condition(Table table, String sql) {
        return Objects.requireNonNull(print(sql, table, value -> Analyzer.check(context, value, table)));
    }

    @Nullable
    String predicate(Table table, Index index) {
        return print(sql(index.predicate()), table, value -> Analyzer.indexPredicate(context, value, table));
    }

    public @Nullable String condition(Tabular relation, Trigger trigger) {
        StoredExpression when = trigger.when();
        return when == null
                ? null
                : Deparser.displayTriggerCondition(
                        context,
                        Analyzer.triggerCondition(context, Parser.parseExpression(when.sql()), relation)
                                .expr(),
                        relation,
                        pretty);
    }

    private static @Nullable String sql(@Nullable StoredExpression stored) {
        return stored == null ? null : stored.sql();
    }

    private static SizedType underlying(UserType domain) {
        DomainType type = (DomainType) domain.type();
        return new SizedType(type.underlying(), type.underlyingTypmod());
    }

    private @Nullable String print(
            @Nullable String sql, @Nullable Tabular relation, Function<Expression, AnalyzedExpression> analysis) {
        return sql == null
                ? null
                : Deparser.display(
                        context, analysis.apply(Parser.parseExpression(sql)).expr(), relation, pretty);
    }
}
