package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP RULE, and comments on rules. */
final class RuleParser {
    private RuleParser() {}

    /** Null if the statement is none of these. */
    static @Nullable RuleCommand statement(TokenStream in) {
        if (in.accept("create", "rule")) {
            return create(in, false);
        }
        if (in.at("create", "or") && in.peek(3).is("rule")) {
            in.expect("create", "or");
            in.expect("replace", "rule");
            return create(in, true);
        }
        String verb = in.peek().symbol();
        if (in.at("comment", "on") && in.peek(2).is("rule")) {
            in.expect("comment", "on");
            in.expect("rule");
        } else if (!in.accept("alter", "rule") && !in.accept("drop", "rule")) {
            return null;
        }
        boolean ifExists = verb.equals("drop") && in.ifExists();
        String name = in.name();
        in.expect("on");
        QualifiedName table = in.qualifiedName();
        if (verb.equals("drop")) {
            in.cascade();
            return new RuleCommand(name, table, new RuleCommand.Drop(ifExists));
        }
        if (verb.equals("alter")) {
            in.expect("rename", "to");
            return new RuleCommand(name, table, new RuleCommand.Rename(in.name()));
        }
        in.expect("is");
        return new RuleCommand(name, table, new RuleCommand.Describe(in.accept("null") ? null : in.string()));
    }

    private static RuleCommand create(TokenStream in, boolean orReplace) {
        String name = in.name();
        in.expect("as", "on");
        String event = in.peek().symbol();
        if (!List.of("select", "insert", "update", "delete").contains(event)) {
            throw in.syntaxError();
        }
        in.expect(event, "to");
        QualifiedName table = in.qualifiedName();
        Token first = in.peek();
        body(in);
        return new RuleCommand(
                name, table, new RuleCommand.Create(orReplace, event.toUpperCase(Locale.ROOT), in.textFrom(first)));
    }

    static RuleCommand.Body body(TokenStream in) {
        Expression condition = in.accept("where") ? ExpressionParser.expression(in) : null;
        in.expect("do");
        boolean instead = !in.accept("also") && in.accept("instead");
        List<Statement> actions = new ArrayList<>();
        if (in.accept("(")) {
            do {
                if (!in.at(";") && !in.at(")")) {
                    actions.add(action(in));
                }
            } while (in.accept(";"));
            in.expect(")");
        } else if (!in.accept("nothing")) {
            actions.add(action(in));
        }
        return new RuleCommand.Body(condition, instead, List.copyOf(actions));
    }

    private static Statement action(TokenStream in) {
        if (in.at("notify") && SessionParser.channelCommand(in) instanceof SessionCommand.Notify notify) {
            Expression call = Expression.FunctionCall.plain(
                    QualifiedName.system("pg_notify", 0), List.of(text(notify.channel()), text(notify.payload())));
            return Query.of(Query.Select.of(List.of(new SelectItem(call, null, 0)), List.of()));
        }
        if (in.at("merge")) {
            throw in.syntaxError();
        }
        return StatementParser.preparable(in, true);
    }

    private static Expression text(String value) {
        return new Expression.Literal(Expression.Literal.Kind.STRING, value, 0);
    }
}
