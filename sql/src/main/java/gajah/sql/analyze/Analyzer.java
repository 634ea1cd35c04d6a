package gajah.sql.analyze;

import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry points of analysis. A statement is a {@link Query} or a {@link Modification}. */
public final class Analyzer {
    private Analyzer() {}

    /**
     * A client's statement.
     *
     * @param declaredTypes of the first parameters; the type unknown asks for it to be inferred
     * @param shareLiterals whether literals become parameters where that is safe; only for a statement with no $n
     */
    public static AnalyzedStatement statement(
            Context context, Statement statement, List<Type> declaredTypes, boolean shareLiterals) {
        throw new UnsupportedOperationException();
    }

    /** A routine's statement. */
    public static AnalyzedStatement statement(Context context, Statement statement, Variables variables) {
        throw new UnsupportedOperationException();
    }

    /** An INSERT of the rows of a {@code RowSource} passed as parameter 0, which has the types of these columns. */
    public static AnalyzedStatement insertSupplied(Context context, Table table, List<Integer> columns) {
        throw new UnsupportedOperationException();
    }

    /** A lone expression, in which a literal of unknown type is text. */
    public static AnalyzedExpression expression(Context context, Expression expression, Variables variables) {
        throw new UnsupportedOperationException();
    }

    public static AnalyzedExpression expression(
            Context context, Expression expression, Variables variables, SizedType target, Conversion conversion) {
        throw new UnsupportedOperationException();
    }

    /** Converts a value that has been analyzed already, such as a parameter; fails with 42846 if it cannot be. */
    public static Expr convert(Context context, Expr value, SizedType target, Conversion conversion) {
        throw new UnsupportedOperationException();
    }

    /** A column's default, converted to its type. */
    public static AnalyzedExpression columnDefault(
            Context context, Expression expression, String column, SizedType type) {
        throw new UnsupportedOperationException();
    }

    /** A CHECK condition, which reads the table's columns as source 0. The table need not be in the catalog yet. */
    public static AnalyzedExpression check(Context context, Expression expression, Table table) {
        throw new UnsupportedOperationException();
    }

    /** ALTER COLUMN's USING, or with no expression the column itself, over source 0 and converted to the type. */
    public static AnalyzedExpression columnConversion(
            Context context, @Nullable Expression using, Table table, int column, SizedType type) {
        throw new UnsupportedOperationException();
    }

    /** Also resolves {@code table.column%TYPE}. */
    public static SizedType type(Context context, TypeName name) {
        throw new UnsupportedOperationException();
    }
}
