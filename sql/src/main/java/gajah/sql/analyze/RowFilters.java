package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Objects;

/**
 * The row filters of publications. They use built-in immutable things only, so decoding needs no old catalog to run
 * one.
 */
public final class RowFilters {
    private RowFilters() {}

    public static StoredExpression store(Context context, Expression written, Table table) {
        AnalyzedExpression analyzed = Analyzer.rowFilter(context, written, table);
        Exprs.walk(analyzed.expr(), node -> {
            if (node.type().oid() >= Catalog.FIRST_USER_OID) {
                throw invalid("User-defined types are not allowed.");
            }
            if (node instanceof Expr.ColumnRef column && column.column() < 0) {
                throw invalid("System columns are not allowed.");
            }
            return true;
        });
        if (!Mutability.isImmutable(analyzed.expr())
                || analyzed.dependencies().stream()
                        .anyMatch(oid -> oid >= Catalog.FIRST_USER_OID && oid != table.oid())) {
            throw invalid("Only built-in, immutable functions and operators are allowed.");
        }
        return new StoredExpression(
                Deparser.stored(context, analyzed.expr(), PublicationMember.anonymous(table)),
                analyzed.columns(),
                List.of());
    }

    /** The member's filter, which reads the table as source 0. */
    public static Expr condition(Context context, PublicationMember member, Table table) {
        Expression parsed =
                Parser.parseExpression(Objects.requireNonNull(member.filter()).sql());
        return Analyzer.rowFilter(context, parsed, PublicationMember.anonymous(table))
                .expr();
    }

    public static String display(Context context, PublicationMember member, boolean pretty) {
        Table table = Objects.requireNonNull(context.catalog().table(member.subjectOid()));
        return Deparser.display(context, condition(context, member, table), table, pretty);
    }

    private static DatabaseException invalid(String reason) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "invalid publication WHERE expression")
                .detail(reason);
    }
}
