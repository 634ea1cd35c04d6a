package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.AlterAction.SetReplicaIdentity;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.ObjectKind;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** ALTER, and the actions on tables and their kin. */
final class AlterParser {
    private AlterParser() {}

    static Definition alter(TokenStream in) {
        in.expect("alter");

        if (in.accept("large", "object")) {
            String number = PrimaryParser.signedNumber(in).text();
            in.expect("owner", "to");
            return new Definition.AlterLargeObject(number, RoleParser.name(in));
        }
        ObjectKind kind = DefinitionParser.objectKind(in, "ALTER");
        return switch (kind) {
            case TYPE -> UserTypeParser.alterType(in);
            case DOMAIN -> UserTypeParser.alterDomain(in);
            case COLLATION -> UserObjectParser.alterCollation(in);
            case TRIGGER -> TriggerParser.alter(in);
            case FUNCTION, PROCEDURE, AGGREGATE, ROUTINE -> FunctionParser.alter(in, kind);
            case SCHEMA -> schema(in);
            case EXTENSION -> ExtensionParser.alter(in);
            case DATABASE -> DefinitionParser.alterDatabase(in);
            case PUBLICATION -> DefinitionParser.alterPublication(in);
            default -> relation(in, kind);
        };
    }

    /** RENAME TO, SET SCHEMA or OWNER TO, which most objects take; null if none of them is here. */
    static @Nullable AlterAction objectAction(TokenStream in) {
        if (in.accept("rename", "to")) {
            return new AlterAction.Rename(in.name());
        }
        if (in.accept("set", "schema")) {
            return new AlterAction.SetSchema(in.name());
        }
        return in.accept("owner", "to") ? new AlterAction.SetOwner(RoleParser.name(in)) : null;
    }

    private static Definition schema(TokenStream in) {
        String name = in.name();
        AlterAction action = in.at("set") ? null : objectAction(in);
        if (action == null) {
            throw in.syntaxError();
        }
        return new Definition.AlterSchema(name, action);
    }

    private static Definition relation(TokenStream in, ObjectKind kind) {
        in.refuse("all", "ALTER " + kind + " ALL IN TABLESPACE");
        boolean ifExists = in.ifExists();
        FromItem.Relation relation = FromParser.relation(in);
        QualifiedName name = relation.name();
        List<AlterAction> actions;
        if (in.accept("rename")) {
            actions = List.of(rename(in));
        } else if (in.accept("set", "schema")) {
            actions = List.of(new AlterAction.SetSchema(in.name()));
        } else if (PartitionParser.action(in, kind) instanceof AlterAction partition) {
            actions = List.of(partition);
        } else if (kind == ObjectKind.SEQUENCE && !in.at("set") && !in.at("owner")) {
            SequenceOptions sequence = new SequenceOptions();
            sequence.read(in, true);
            return new Definition.AlterSequence(name, ifExists, sequence.type(), sequence.options());
        } else {
            actions = in.list(list -> action(list, kind));
        }
        return new Definition.AlterTable(kind, name, ifExists, actions, relation.only());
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
            return addition(in);
        }
        if (in.accept("drop")) {
            boolean constraint = !in.accept("column") && in.accept("constraint");
            boolean ifExists = in.ifExists();
            return constraint
                    ? new AlterAction.DropConstraint(in.name(), ifExists, in.cascade())
                    : new AlterAction.DropColumn(in.name(), ifExists, in.cascade());
        }
        if (in.accept("alter")) {
            return alteration(in);
        }
        if (in.acceptPhrase("replica", "identity")) {
            return replicaIdentity(in);
        }
        if (in.at("set", "(") || in.at("reset", "(")) {
            boolean reset = in.next().is("reset");
            return new AlterAction.SetParameters(OptionParser.parameters(in), reset);
        }
        if (PolicyParser.action(in) instanceof AlterAction security) {
            return security;
        }
        if (in.at("enable") || in.at("disable")) {
            return TriggerParser.firing(in);
        }
        return propertyAction(in, kind);
    }

    /** An action that sets one property of the relation as a whole. */
    private static AlterAction propertyAction(TokenStream in, ObjectKind kind) {
        if (in.acceptPhrase("validate", "constraint")) {
            return new AlterAction.ValidateConstraint(in.name());
        }
        if (in.acceptPhrase("owner", "to")) {
            return new AlterAction.SetOwner(RoleParser.name(in));
        }
        if (in.accept("set", "logged") || in.at("set", "unlogged")) {
            return new AlterAction.SetLogged(!in.accept("set", "unlogged"));
        }
        if (in.acceptPhrase("cluster", "on")) {
            return new AlterAction.ClusterOn(in.name());
        }
        if (in.peek(2).is("cluster") && in.accept("set", "without")) {
            in.next();
            return new AlterAction.ClusterOn(null);
        }
        if (in.peek(2).is("oids") && in.accept("set", "without")) {
            in.next();
            return new AlterAction.SetParameters(List.of(new Option("oids", "false", in.position())), false);
        }
        if (in.at("of") || in.accept("not", "of")) {
            return new AlterAction.SetOfType(in.accept("of") ? TableParser.typeOfTable(in) : null);
        }
        if (in.at("set", "tablespace") || in.at("set", "access")) {
            return placement(in);
        }
        if (in.accept("set", "with")) {
            throw in.syntaxError();
        }
        if (in.at("inherit") || in.at("no", "inherit")) {
            boolean inherit = !in.accept("no");
            in.next();
            return new AlterAction.SetParent(in.qualifiedName(), inherit);
        }
        throw switch (in.peek().symbol()) {
            case "depends", "force", "no", "not", "set" -> otherAction(in, "ALTER " + kind, 2);
            case "options" -> otherAction(in, "ALTER " + kind, 1);
            default -> in.syntaxError();
        };
    }

    private static AlterAction replicaIdentity(TokenStream in) {
        if (in.acceptPhrase("using", "index")) {
            return new SetReplicaIdentity(SetReplicaIdentity.Kind.INDEX, in.name());
        }
        String identity = in.expectOneOf("default", "full", "nothing").toUpperCase(Locale.ROOT);
        return new SetReplicaIdentity(SetReplicaIdentity.Kind.valueOf(identity), null);
    }

    private static AlterAction alteration(TokenStream in) {
        if (in.accept("constraint")) {
            return ConstraintParser.alteration(in);
        }
        in.accept("column");
        if (in.peek().isNumber()) {
            int number = in.integer();
            if (number < 1 || number > Short.MAX_VALUE) {
                throw new DatabaseException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "column number must be in range from 1 to " + Short.MAX_VALUE);
            }
            in.expect("set", "statistics");
            return new AlterAction.SetKeyStatistics(number, in.accept("default") ? -1 : CursorParser.signedInteger(in));
        }
        return columnAction(in, in.name());
    }

    private static AlterAction addition(TokenStream in) {
        if (ConstraintParser.atTableConstraint(in)) {
            return new AlterAction.AddConstraint(ConstraintParser.ofTable(in));
        }
        in.accept("column");
        boolean ifNotExists = in.ifNotExists();
        return new AlterAction.AddColumn(TableParser.column(in), ifNotExists);
    }

    /**
     * The only tablespace and access method that can be named are those that the relation has, so nothing is left to
     * set.
     */
    private static AlterAction placement(TokenStream in) {
        in.next();
        if (!in.acceptPhrase("access", "method")) {
            TableParser.tablespace(in);
        } else if (!in.accept("default")) {
            Placement.requireTableMethod(in.name());
        }
        return new AlterAction.SetParameters(List.of(), true);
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
        if (in.accept("set", "statistics")) {
            return new AlterAction.SetStatistics(column, in.accept("default") ? -1 : CursorParser.signedInteger(in));
        }
        if (in.accept("set", "compression")) {
            return new AlterAction.SetCompression(column, TableParser.nameOrDefault(in));
        }
        if (in.at("set", "(") || in.at("reset", "(")) {
            boolean reset = in.next().is("reset");
            return new AlterAction.SetColumnParameters(column, OptionParser.parameters(in), reset);
        }
        in.refuse("options", "ALTER COLUMN ... OPTIONS");
        return generationAction(in, column);
    }

    /** The actions on identity and generated columns. */
    private static AlterAction generationAction(TokenStream in, String column) {
        if (in.accept("set", "expression")) {
            in.expect("as");
            return new AlterAction.SetExpression(column, ExpressionParser.parenthesizedWithSource(in));
        }
        if (in.accept("drop")) {
            return in.expectOneOf("expression", "identity").equals("identity")
                    ? new AlterAction.DropIdentity(column, in.ifExists())
                    : new AlterAction.DropExpression(column, in.ifExists());
        }
        if (in.acceptPhrase("add", "generated")) {
            if (ConstraintParser.generated(in) instanceof ConstraintDefinition.Identity identity) {
                return new AlterAction.AddIdentity(column, identity);
            }
            throw in.syntaxError();
        }
        Boolean always = null;
        List<Option> options = new ArrayList<>();
        do {
            if (!in.at("restart")) {
                in.expect("set");
            }
            if (in.accept("generated")) {
                always = !in.acceptPhrase("by", "default");
                if (always) {
                    in.expect("always");
                }
            } else {
                OptionParser.addOnce(options, SequenceOptions.option(in));
            }
        } while (in.at("set") || in.at("restart"));
        return new AlterAction.SetIdentity(column, always, List.copyOf(options));
    }

    private static DatabaseException otherAction(TokenStream in, String statement, int words) {
        String action = in.peek().symbol()
                + (words == 2 && in.peek(1).isLabel() ? " " + in.peek(1).symbol() : "");
        return in.unsupported(statement + " ... " + action.strip().toUpperCase(Locale.ROOT));
    }
}
