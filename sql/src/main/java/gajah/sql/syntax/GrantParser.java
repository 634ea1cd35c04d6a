package gajah.sql.syntax;

import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AccessCommand.Grants;
import gajah.sql.syntax.tree.AccessCommand.Right;
import gajah.sql.syntax.tree.AccessCommand.TargetKind;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.Signature;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** GRANT, REVOKE and ALTER DEFAULT PRIVILEGES. An instance holds what comes before the word ON. */
final class GrantParser {
    private final TokenStream in;
    private final boolean isGrant;
    /** The word before OPTION FOR. */
    private final @Nullable Option revokedOption;

    private final List<Right> rights;

    private GrantParser(TokenStream in) {
        this.in = in;
        isGrant = in.expectOneOf("grant", "revoke").equals("grant");
        if (!isGrant && in.peek(1).is("option")) {
            int position = in.position();
            revokedOption = new Option(in.label(), "false", position);
            in.expect("option", "for");
        } else {
            revokedOption = null;
        }
        if (in.accept("all")) {
            in.accept("privileges");
            rights = List.of(new Right(null, in.optionalNames()));
        } else {
            rights = in.list(GrantParser::right);
        }
    }

    /** Null unless the statement is one on roles, privileges or policies. */
    static @Nullable Definition accessStatement(TokenStream in) {
        AccessCommand command = switch (in.peek().symbol()) {
            case "grant", "revoke" -> new GrantParser(in).grant();
            case "reassign" -> RoleParser.owned(in);
            case "create", "alter", "drop" -> definition(in);
            case "comment" -> comment(in);
            default -> null;
        };
        return command == null ? null : new Definition.Access(command);
    }

    private static @Nullable AccessCommand definition(TokenStream in) {
        if (RoleParser.atRole(in)) {
            return RoleParser.statement(in);
        }
        if (in.peek(1).is("policy")) {
            return PolicyParser.statement(in);
        }
        if (in.accept("alter", "system")) {
            SessionCommand change = in.accept("set") ? SessionParser.setting(in, false) : SessionParser.reset(in);
            if (change instanceof SessionCommand.SetFromCurrent) {
                throw in.syntaxError();
            }
            return new AccessCommand.AlterSystem(change);
        }
        if (in.at("drop", "owned")) {
            return RoleParser.owned(in);
        }
        return in.accept("alter", "default") ? defaultPrivileges(in) : null;
    }

    private static @Nullable AccessCommand comment(TokenStream in) {
        if (!in.at("comment", "on") || !(in.peek(2).is("role") || in.peek(2).is("policy"))) {
            return null;
        }
        in.expect("comment", "on");
        boolean onPolicy = in.next().is("policy");
        String name = in.name();
        if (onPolicy) {
            in.expect("on");
        }
        QualifiedName table = onPolicy ? in.qualifiedName() : null;
        in.expect("is");
        String text = in.accept("null") ? null : in.string();
        return table == null
                ? new AccessCommand.CommentOnRole(name, text)
                : new AccessCommand.CommentOnPolicy(name, table, text);
    }

    private static Right right(TokenStream in) {
        if (in.accept("alter", "system")) {
            return new Right("alter system", List.of());
        }
        String name = in.at("select") || in.at("references") || in.at("create") ? in.label() : in.name();
        return new Right(name, in.optionalNames());
    }

    private AccessCommand grant() {
        if (!in.accept("on")) {
            return grantRole();
        }
        boolean all = in.accept("all");
        TargetKind kind = all ? plural("tables", "sequences", "functions", "procedures", "routines") : targetKind();
        if (all) {
            in.expect("in", "schema");
        }
        List<Signature> objects = in.list(list -> object(all ? TargetKind.SCHEMA : kind));
        return new AccessCommand.Grant(grants(), kind, all, objects);
    }

    private TargetKind plural(String... words) {
        String word = in.expectOneOf(words);
        return TargetKind.valueOf(word.substring(0, word.length() - 1).toUpperCase(Locale.ROOT));
    }

    private TargetKind targetKind() {
        in.refuse("foreign", "a privilege on a foreign server or wrapper");
        if (in.accept("large", "object")) {
            return TargetKind.LARGE_OBJECT;
        }
        // Most of these words may also be the name of a table.
        Token next = in.peek(1);
        for (TargetKind kind : TargetKind.values()) {
            if (next.isLabel()
                    && !next.is("to")
                    && !next.is("from")
                    && in.accept(kind.name().toLowerCase(Locale.ROOT))) {
                return kind;
            }
        }
        return TargetKind.TABLE;
    }

    private Signature object(TargetKind kind) {
        int position = in.position();
        return switch (kind) {
            case FUNCTION, PROCEDURE, ROUTINE -> FunctionParser.signature(in);
            case TABLE, SEQUENCE, DOMAIN, TYPE -> new Signature(in.qualifiedName(), null);
            case PARAMETER -> new Signature(QualifiedName.of(String.join(".", in.dottedName()), position), null);
            case LARGE_OBJECT ->
                new Signature(QualifiedName.of(PrimaryParser.signedNumber(in).text(), position), null);
            case DATABASE, LANGUAGE, SCHEMA, TABLESPACE -> new Signature(QualifiedName.of(in.name(), position), null);
        };
    }

    private Grants grants() {
        if (revokedOption != null && !revokedOption.name().equals("grant")) {
            throw TokenStream.invalid(
                    "syntax error at or near \"" + revokedOption.name() + "\"", revokedOption.position());
        }
        in.expect(isGrant ? "to" : "from");
        List<RoleName> grantees = in.list(list -> {
            list.accept("group");
            return RoleParser.name(list);
        });
        boolean option = isGrant ? in.acceptPhrase("with", "grant", "option") : revokedOption != null;
        return new Grants(isGrant, rights, grantees, option, grantor(), !isGrant && in.cascade());
    }

    private @Nullable RoleName grantor() {
        return in.acceptPhrase("granted", "by") ? RoleParser.name(in) : null;
    }

    private AccessCommand grantRole() {
        List<String> roles = new ArrayList<>();
        for (Right right : rights) {
            if (right.name() == null) {
                throw in.syntaxError();
            }
            if (!right.columns().isEmpty()) {
                throw new DatabaseException(
                        SqlState.INVALID_GRANT_OPERATION, "column names cannot be included in GRANT/REVOKE ROLE");
            }
            roles.add(right.name());
        }
        in.expect(isGrant ? "to" : "from");
        List<RoleName> members = RoleParser.names(in);
        List<Option> options = revokedOption != null
                ? List.of(revokedOption)
                : isGrant && in.accept("with") ? in.list(GrantParser::membershipOption) : List.of();
        return new AccessCommand.GrantRole(isGrant, roles, members, options, grantor(), !isGrant && in.cascade());
    }

    private static Option membershipOption(TokenStream in) {
        int position = in.position();
        String name = in.label();
        return new Option(
                name,
                Boolean.toString(!in.expectOneOf("option", "true", "false").equals("false")),
                position);
    }

    private static AccessCommand defaultPrivileges(TokenStream in) {
        in.expect("privileges");
        List<RoleName> roles = List.of();
        List<String> schemas = List.of();
        while (in.at("for") || in.at("in")) {
            if (!(in.at("for") ? roles : schemas).isEmpty()) {
                throw OptionParser.redundant(in.position());
            }
            if (in.acceptPhrase("in", "schema")) {
                schemas = in.list(TokenStream::name);
            } else {
                in.next();
                in.expectOneOf("role", "user");
                roles = RoleParser.names(in);
            }
        }
        GrantParser parser = new GrantParser(in);
        in.expect("on");
        TargetKind kind = in.acceptPhrase("large", "objects")
                ? TargetKind.LARGE_OBJECT
                : parser.plural("tables", "sequences", "functions", "routines", "types", "schemas");
        return new AccessCommand.AlterDefaultPrivileges(roles, schemas, parser.grants(), kind);
    }
}
