package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;

/** CREATE INDEX and its keys. */
final class IndexParser {
    private IndexParser() {}

    static Definition create(TokenStream in) {
        boolean unique = in.accept("unique");
        in.expect("index");
        boolean concurrently = in.accept("concurrently");
        boolean ifNotExists = in.ifNotExists();
        String name = in.at("on") && !ifNotExists ? null : in.name();
        in.expect("on");
        FromItem.Relation table = FromParser.relation(in);
        String method = in.accept("using") ? in.name() : "btree";
        List<IndexElement> keys = in.parenthesized(IndexParser::element);
        List<Identifier> include = include(in);
        boolean nullsNotDistinct = nullsNotDistinct(in);
        List<Option> parameters = OptionParser.with(in);
        TableParser.tablespace(in);
        SourceExpression where = in.accept("where") ? ExpressionParser.withSource(in) : null;
        return new Definition.CreateIndex(
                name,
                table.name(),
                table.only(),
                unique,
                concurrently,
                ifNotExists,
                method,
                keys,
                include,
                nullsNotDistinct,
                parameters,
                where);
    }

    static IndexElement element(TokenStream in) {
        Token first = in.peek();
        String column = null;
        SourceExpression expression = null;
        if (in.at("(")) {
            expression = ExpressionParser.parenthesizedWithSource(in);
        } else if (CallParser.atCall(in)) {
            expression = new SourceExpression(CallParser.windowless(in), in.textFrom(first));
        } else {
            column = in.name();
        }
        QualifiedName collation = TableParser.collation(in);
        QualifiedName operatorClass = null;
        if (in.peek().isName() && !in.at("nulls", "first") && !in.at("nulls", "last")) {
            operatorClass = in.qualifiedName();
            in.refuse("(", "an operator class with parameters");
        }
        return new IndexElement(
                column,
                expression,
                collation,
                operatorClass,
                QueryParser.descending(in),
                QueryParser.nulls(in),
                first.position());
    }

    static List<Identifier> include(TokenStream in) {
        return in.accept("include") ? in.parenthesized(IndexParser::includedColumn) : List.of();
    }

    private static Identifier includedColumn(TokenStream in) {
        if (in.at("(") || CallParser.atCall(in)) {
            throw in.unsupported("an expression in INCLUDE");
        }
        Identifier column = in.identifier();
        if (in.peek().isLabel()) {
            throw new DatabaseException(
                            SqlState.INVALID_OBJECT_DEFINITION,
                            "including column does not support a collation, an operator class or an order")
                    .at(in.position());
        }
        return column;
    }

    static boolean nullsNotDistinct(TokenStream in) {
        if (!in.accept("nulls")) {
            return false;
        }
        boolean negated = in.accept("not");
        in.expect("distinct");
        return negated;
    }
}
