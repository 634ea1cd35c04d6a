package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Modification.OnConflict;
import gajah.sql.syntax.tree.Modification.Overriding;
import gajah.sql.syntax.tree.Modification.Returning;
import gajah.sql.syntax.tree.Modification.SetClause;
import gajah.sql.syntax.tree.Modification.Target;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.WithClause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE and DELETE. */
final class ModificationParser {
    private ModificationParser() {}

    static Modification insert(TokenStream in, @Nullable WithClause with) {
        in.expect("insert", "into");
        QualifiedName name = in.qualifiedName();
        FromItem.Alias alias = in.accept("as") ? new FromItem.Alias(in.name(), List.of()) : null;
        List<Target> columns = in.at("(") && !QueryParser.atParenthesizedQuery(in)
                ? in.parenthesized(ModificationParser::target)
                : List.of();
        Overriding overriding = overriding(in);
        boolean defaults = columns.isEmpty() && overriding == Overriding.NONE && in.acceptPhrase("default", "values");
        Query source = defaults ? null : QueryParser.query(in);
        return new Modification.Insert(
                with,
                new FromItem.Relation(name, false, alias),
                columns,
                overriding,
                source,
                onConflict(in),
                returning(in));
    }

    static Overriding overriding(TokenStream in) {
        if (!in.accept("overriding")) {
            return Overriding.NONE;
        }
        boolean user = in.expectOneOf("system", "user").equals("user");
        in.expect("value");
        return user ? Overriding.USER_VALUE : Overriding.SYSTEM_VALUE;
    }

    static Modification update(TokenStream in, @Nullable WithClause with) {
        in.expect("update");
        FromItem.Relation table = table(in);
        in.expect("set");
        List<SetClause> assignments = in.list(ModificationParser::setClause);
        List<FromItem> from = in.accept("from") ? in.list(FromParser::item) : List.of();
        return new Modification.Update(with, table, assignments, from, where(in, table), returning(in));
    }

    static Modification delete(TokenStream in, @Nullable WithClause with) {
        in.expect("delete", "from");
        FromItem.Relation table = table(in);
        List<FromItem> using = in.accept("using") ? in.list(FromParser::item) : List.of();
        return new Modification.Delete(with, table, using, where(in, table), returning(in));
    }

    static FromItem.Relation table(TokenStream in) {
        FromItem.Relation table = FromParser.relation(in);
        return in.accept("as") || (in.peek().isName() && !in.at("set"))
                ? new FromItem.Relation(table.name(), table.only(), new FromItem.Alias(in.name(), List.of()))
                : table;
    }

    private static @Nullable Expression where(TokenStream in, FromItem.Relation table) {
        if (!in.at("where", "current") || !in.peek(2).is("of")) {
            return ExpressionParser.after(in, "where");
        }
        in.acceptPhrase("where", "current", "of");
        return Modification.currentOf(table, new Expression.Literal(Expression.Literal.Kind.STRING, in.name(), 0));
    }

    static Target target(TokenStream in) {
        Identifier column = in.identifier();
        List<Indirection> path = new ArrayList<>();
        while (in.at(".") || in.at("[")) {
            if (in.at(".", "*")) {
                throw in.unsupported("row expansion via \"*\" in an assignment");
            }
            path.add(in.accept(".") ? new Indirection.Field(in.label()) : PrimaryParser.index(in));
        }
        return new Target(column.name(), List.copyOf(path), column.position());
    }

    static SetClause setClause(TokenStream in) {
        boolean multiple = in.at("(");
        List<Target> targets = multiple ? in.parenthesized(ModificationParser::target) : List.of(target(in));
        in.expect("=");
        return new SetClause(targets, multiple, ExpressionParser.expression(in));
    }

    private static @Nullable OnConflict onConflict(TokenStream in) {
        int position = in.position();
        if (!in.acceptPhrase("on", "conflict")) {
            return null;
        }
        String constraint = in.acceptPhrase("on", "constraint") ? in.name() : null;
        List<IndexElement> arbiter =
                constraint == null && in.at("(") ? in.parenthesized(IndexParser::element) : List.of();
        Expression arbiterWhere = arbiter.isEmpty() ? null : ExpressionParser.after(in, "where");
        in.expect("do");
        if (in.accept("nothing")) {
            return new OnConflict(arbiter, arbiterWhere, constraint, List.of(), null, position);
        }
        in.expect("update", "set");
        List<SetClause> assignments = in.list(ModificationParser::setClause);
        return new OnConflict(
                arbiter, arbiterWhere, constraint, assignments, ExpressionParser.after(in, "where"), position);
    }

    static @Nullable Returning returning(TokenStream in) {
        if (!in.accept("returning")) {
            return null;
        }
        Map<String, String> aliases = new HashMap<>();
        if (in.acceptPhrase("with", "(")) {
            do {
                int position = in.position();
                String row = in.expectOneOf("old", "new");
                in.expect("as");
                if (aliases.put(row, in.name()) != null) {
                    throw TokenStream.invalid(
                            row.toUpperCase(Locale.ROOT) + " cannot be specified multiple times", position);
                }
            } while (in.accept(","));
            in.expect(")");
        }
        return new Returning(in.list(QueryParser::selectItem), aliases.get("old"), aliases.get("new"));
    }
}
