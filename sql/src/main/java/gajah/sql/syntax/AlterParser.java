package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.AlterAction.SetReplicaIdentity;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.ObjectKind;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import java.util.List;
import java.util.Locale;

/** ALTER of tables, indexes, views, sequences and roles. */
final class AlterParser {
    private AlterParser() {}

    static Definition alter(TokenStream in) {
        in.expect("alter");
        if (in.at("role") || (in.at("user") && !in.peek(1).is("mapping"))) {
            return role(in);
        }
        ObjectKind kind = DefinitionParser.objectKind(in.peek());
        if (kind != ObjectKind.TABLE
                && kind != ObjectKind.INDEX
                && kind != ObjectKind.VIEW
                && kind != ObjectKind.SEQUENCE) {
            throw StatementParser.otherObject(in, "ALTER");
        }
        in.next();
        in.refuse("all", "ALTER " + kind + " ALL IN TABLESPACE");
        boolean ifExists = in.ifExists();
        QualifiedName name = FromParser.relationName(in);
        List<AlterAction> actions;
        if (in.accept("rename")) {
            actions = List.of(rename(in));
        } else if (in.accept("set", "schema")) {
            actions = List.of(new AlterAction.SetSchema(in.name()));
        } else if (kind == ObjectKind.SEQUENCE && !in.at("set") && !in.at("owner")) {
            SequenceOptions sequence = new SequenceOptions();
            sequence.read(in, true);
            return new Definition.AlterSequence(name, ifExists, sequence.type(), sequence.options());
        } else {
            actions = in.list(list -> action(list, kind));
        }
        return new Definition.AlterTable(kind, name, ifExists, actions);
    }

    private static Definition role(TokenStream in) {
        in.next();
        in.refuse("all", "ALTER ROLE ALL");
        String role = DefinitionParser.role(in);
        in.accept("with");
        in.accept("encrypted");
        if (in.accept("password")) {
            String password = in.accept("null") ? null : in.string();
            if (!in.peek().isLabel()) {
                return new Definition.AlterRolePassword(role, password);
            }
        }
        throw in.unsupported("ALTER ROLE with anything but PASSWORD");
    }

    private static AlterAction rename(TokenStream in) {
        if (in.accept("to")) {
            return new AlterAction.Rename(in.name());
        }
        boolean constraint = !in.accept("column") && in.accept("constraint");
        String name = in.name();
        in.expect("to");
        return constraint
                ? new AlterAction.RenameConstraint(name, in.name())
                : new AlterAction.RenameColumn(name, in.name());
    }

    private static AlterAction action(TokenStream in, ObjectKind kind) {
        if (in.accept("add")) {
            if (ConstraintParser.atTableConstraint(in)) {
                return new AlterAction.AddConstraint(ConstraintParser.ofTable(in));
            }
            in.accept("column");
            boolean ifNotExists = in.ifNotExists();
            return new AlterAction.AddColumn(TableParser.column(in), ifNotExists);
        }
        if (in.accept("drop")) {
            boolean constraint = !in.accept("column") && in.accept("constraint");
            boolean ifExists = in.ifExists();
            return constraint
                    ? new AlterAction.DropConstraint(in.name(), ifExists, in.cascade())
                    : new AlterAction.DropColumn(in.name(), ifExists, in.cascade());
        }
        if (in.accept("alter")) {
            in.refuse("constraint", "ALTER CONSTRAINT");
            in.accept("column");
            if (in.peek().isNumber()) {
                throw in.unsupported("ALTER COLUMN by number");
            }
            return columnAction(in, in.name());
        }
        if (in.acceptPhrase("replica", "identity")) {
            if (in.acceptPhrase("using", "index")) {
                return new SetReplicaIdentity(SetReplicaIdentity.Kind.INDEX, in.name());
            }
            String identity = in.expectOneOf("default", "full", "nothing").toUpperCase(Locale.ROOT);
            return new SetReplicaIdentity(SetReplicaIdentity.Kind.valueOf(identity), null);
        }
        if (in.at("set", "(") || in.at("reset", "(")) {
            boolean reset = in.next().is("reset");
            return new AlterAction.SetParameters(OptionParser.parameters(in), reset);
        }
        throw switch (in.peek().symbol()) {
            case "attach",
                    "cluster",
                    "depends",
                    "detach",
                    "disable",
                    "enable",
                    "force",
                    "no",
                    "not",
                    "owner",
                    "set",
                    "validate" -> otherAction(in, "ALTER " + kind, 2);
            case "inherit", "of", "options" -> otherAction(in, "ALTER " + kind, 1);
            default -> in.syntaxError();
        };
    }

    private static AlterAction columnAction(TokenStream in, String column) {
        if (in.accept("set", "default")) {
            return new AlterAction.SetDefault(column, ExpressionParser.withSource(in));
        }
        if (in.accept("drop", "default")) {
            return new AlterAction.SetDefault(column, null);
        }
        if (in.at("set", "not") || in.at("drop", "not")) {
            boolean notNull = in.next().is("set");
            in.expect("not", "null");
            return new AlterAction.SetNotNull(column, notNull);
        }
        if (in.accept("set", "storage")) {
            return new AlterAction.SetStorage(column, TableParser.nameOrDefault(in));
        }
        if (in.accept("set", "data") || in.at("type")) {
            in.expect("type");
            return new AlterAction.SetType(
                    column,
                    TypeParser.typeName(in),
                    TableParser.collation(in),
                    in.accept("using") ? ExpressionParser.withSource(in) : null);
        }
        throw switch (in.peek().symbol()) {
            case "add", "drop", "set" -> otherAction(in, "ALTER COLUMN", 2);
            case "options", "reset", "restart" -> otherAction(in, "ALTER COLUMN", 1);
            default -> in.syntaxError();
        };
    }

    private static DatabaseException otherAction(TokenStream in, String statement, int words) {
        String action = in.peek().symbol()
                + (words == 2 && in.peek(1).isLabel() ? " " + in.peek(1).symbol() : "");
        return in.unsupported(statement + " ... " + action.strip().toUpperCase(Locale.ROOT));
    }
}
