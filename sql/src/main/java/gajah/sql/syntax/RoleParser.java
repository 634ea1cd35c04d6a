package gajah.sql.syntax;

import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.RoleName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CREATE, ALTER and DROP of roles, and of what they own. An instance gathers the options of one statement. */
final class RoleParser {
    private static final List<String> ATTRIBUTES =
            List.of("superuser", "inherit", "createrole", "createdb", "login", "replication", "bypassrls");

    private final List<Option> options = new ArrayList<>();
    private final Map<String, List<RoleName>> lists = new HashMap<>();

    private RoleParser() {}

    /** Whether CREATE, ALTER or DROP is followed by a word for a role. */
    static boolean atRole(TokenStream in) {
        Token noun = in.peek(1);
        return noun.is("role")
                || noun.is("group")
                || (noun.is("user") && !(in.peek(2).is("mapping") && in.peek(3).isLabel()));
    }

    static AccessCommand statement(TokenStream in) {
        String verb = in.next().symbol();
        String noun = in.next().symbol();
        if (verb.equals("create")) {
            return new AccessCommand.CreateRole(newName(in), noun.equals("user"), options(in, true));
        }
        if (verb.equals("drop")) {
            boolean ifExists = in.ifExists();
            return new AccessCommand.DropRole(names(in), ifExists);
        }
        if (in.peek(1).is("rename")) {
            String name = newName(in);
            in.expect("rename", "to");
            return new AccessCommand.RenameRole(name, newName(in));
        }
        return noun.equals("group") ? alterGroup(in) : alter(in);
    }

    private static AccessCommand alterGroup(TokenStream in) {
        RoleName group = name(in);
        boolean drops = in.expectOneOf("add", "drop").equals("drop");
        in.expect("user");
        return new AccessCommand.AlterRole(
                group, new AccessCommand.RoleOptions(List.of(), List.of(), names(in), List.of()), drops);
    }

    private static AccessCommand alter(TokenStream in) {
        RoleName role = in.accept("all") ? null : name(in);
        String database = in.acceptPhrase("in", "database") ? in.name() : null;
        if (role != null && database == null && !in.at("set") && !in.at("reset")) {
            return new AccessCommand.AlterRole(role, options(in, false), false);
        }
        return new AccessCommand.SetForRole(
                role, database, in.accept("set") ? SessionParser.setting(in, false) : SessionParser.reset(in));
    }

    static AccessCommand owned(TokenStream in) {
        boolean drop = in.next().is("drop");
        in.expect("owned", "by");
        List<RoleName> roles = names(in);
        if (drop) {
            return new AccessCommand.DropOwned(roles, in.cascade());
        }
        in.expect("to");
        return new AccessCommand.ReassignOwned(roles, name(in));
    }

    static RoleName name(TokenStream in) {
        if (in.accept("current_user") || in.accept("current_role")) {
            return RoleName.CURRENT;
        }
        if (in.accept("session_user")) {
            return new RoleName(RoleName.Kind.SESSION_USER, "");
        }
        int position = in.position();
        String name = in.take(in.peek().isNonReservedWord());
        if (name.equals("none")) {
            throw reserved("role name \"none\" is reserved", position);
        }
        return RoleName.of(name);
    }

    static List<RoleName> names(TokenStream in) {
        return in.list(RoleParser::name);
    }

    /** A name that must be spelled out. */
    private static String newName(TokenStream in) {
        Token token = in.peek();
        RoleName role = name(in);
        if (role.kind() != RoleName.Kind.NAMED) {
            throw reserved(
                    role.kind() == RoleName.Kind.PUBLIC
                            ? "role name \"public\" is reserved"
                            : token.symbol().toUpperCase(Locale.ROOT) + " cannot be used as a role name here",
                    token.position());
        }
        return role.name();
    }

    private static DatabaseException reserved(String message, int position) {
        return new DatabaseException(SqlState.RESERVED_NAME, message).at(position);
    }

    private static AccessCommand.RoleOptions options(TokenStream in, boolean creating) {
        RoleParser parser = new RoleParser();
        in.accept("with");
        while (!in.atStatementEnd()) {
            parser.option(in, creating);
        }
        return new AccessCommand.RoleOptions(
                List.copyOf(parser.options),
                parser.lists.getOrDefault("in", List.of()),
                parser.lists.getOrDefault("role", List.of()),
                parser.lists.getOrDefault("admin", List.of()));
    }

    private void option(TokenStream in, boolean creating) {
        int position = in.position();
        if (in.at("user") || (creating && (in.at("role") || in.at("admin") || in.at("in")))) {
            String word = in.next().symbol();
            if (word.equals("in")) {
                in.expectOneOf("role", "group");
            }
            if (lists.put(word.equals("user") ? "role" : word, names(in)) != null) {
                throw OptionParser.redundant(position);
            }
        } else if (creating && in.accept("sysid")) {
            in.integer();
        } else {
            OptionParser.addOnce(options, plainOption(in, position));
        }
    }

    private static Option plainOption(TokenStream in, int position) {
        in.refuse("unencrypted", "UNENCRYPTED PASSWORD");
        if (in.acceptPhrase("encrypted", "password")) {
            return new Option("password", in.string(), position);
        }
        if (in.accept("password")) {
            return new Option("password", in.accept("null") ? null : in.string(), position);
        }
        if (in.acceptPhrase("connection", "limit")) {
            return new Option("connection_limit", Integer.toString(CursorParser.signedInteger(in)), position);
        }
        if (in.acceptPhrase("valid", "until")) {
            return new Option("valid_until", in.string(), position);
        }
        String word = in.name();
        String attribute = word.startsWith("no") ? word.substring(2) : word;
        if (!ATTRIBUTES.contains(attribute)) {
            throw TokenStream.invalid("unrecognized role option \"" + word + "\"", position);
        }
        return new Option(attribute, Boolean.toString(attribute.equals(word)), position);
    }
}
