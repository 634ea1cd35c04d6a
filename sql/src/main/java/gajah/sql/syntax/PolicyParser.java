package gajah.sql.syntax;

import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.QualifiedName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP POLICY. */
final class PolicyParser {
    private PolicyParser() {}

    static AccessCommand statement(TokenStream in) {
        String verb = in.next().symbol();
        in.expect("policy");
        boolean ifExists = verb.equals("drop") && in.ifExists();
        String name = in.name();
        in.expect("on");
        QualifiedName table = in.qualifiedName();
        if (verb.equals("drop")) {
            in.cascade();
            return new AccessCommand.DropPolicy(name, table, ifExists);
        }
        if (verb.equals("alter")) {
            String newName = in.acceptPhrase("rename", "to") ? in.name() : null;
            return new AccessCommand.AlterPolicy(
                    name,
                    table,
                    newName,
                    newName == null ? clauses(in) : new AccessCommand.PolicyClauses(List.of(), null, null));
        }
        boolean permissive = !in.accept("as") || isPermissive(in);
        String command = in.accept("for") ? in.expectOneOf("all", "select", "insert", "update", "delete") : "all";
        return new AccessCommand.CreatePolicy(name, table, permissive, command.toUpperCase(Locale.ROOT), clauses(in));
    }

    private static boolean isPermissive(TokenStream in) {
        int position = in.position();
        String word = in.name();
        if (!word.equals("permissive") && !word.equals("restrictive")) {
            throw TokenStream.invalid("unrecognized row security option \"" + word + "\"", position)
                    .hint("Only PERMISSIVE or RESTRICTIVE policies are supported currently.");
        }
        return word.equals("permissive");
    }

    private static AccessCommand.PolicyClauses clauses(TokenStream in) {
        return new AccessCommand.PolicyClauses(
                in.accept("to") ? RoleParser.names(in) : List.of(),
                in.accept("using")
                        ? ExpressionParser.parenthesizedWithSource(in).expression()
                        : null,
                in.acceptPhrase("with", "check")
                        ? ExpressionParser.parenthesizedWithSource(in).expression()
                        : null);
    }

    /** ENABLE, DISABLE, FORCE or NO FORCE ROW LEVEL SECURITY; null if another action of ALTER TABLE is here. */
    static @Nullable AlterAction action(TokenStream in) {
        boolean switches = in.at("enable", "row") || in.at("disable", "row");
        if (!switches && !in.at("force") && !in.at("no", "force")) {
            return null;
        }
        boolean on = !in.accept("no") && !in.at("disable");
        in.next();
        in.expect("row", "level");
        in.expect("security");
        return new AlterAction.SetRowSecurity(!switches, on);
    }
}
