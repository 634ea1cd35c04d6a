package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.ObjectKind;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;

/** CREATE and ALTER of enums, composite types and domains. */
final class UserTypeParser {
    private UserTypeParser() {}

    static Definition createType(TokenStream in) {
        in.expect("type");
        QualifiedName name = in.qualifiedName();
        if (in.at("(") || in.atStatementEnd()) {
            return new Definition.Define(
                    Definition.Define.Kind.BASE_TYPE,
                    name,
                    false,
                    in.at("(") ? in.parenthesized(UserObjectParser::attribute) : List.of());
        }
        in.expect("as");
        if (in.accept("range")) {
            return new Definition.Define(
                    Definition.Define.Kind.RANGE_TYPE, name, false, in.parenthesized(UserObjectParser::attribute));
        }
        return in.accept("enum")
                ? new Definition.CreateEnum(name, in.parenthesizedOrEmpty(TokenStream::string))
                : new Definition.CreateComposite(name, in.parenthesizedOrEmpty(FromParser::resultColumn));
    }

    static Definition createDomain(TokenStream in) {
        in.expect("domain");
        QualifiedName name = in.qualifiedName();
        in.accept("as");
        return new Definition.CreateDomain(name, TableParser.column(in, new Identifier(Definition.DOMAIN_VALUE, 0)));
    }

    static Definition alterType(TokenStream in) {
        QualifiedName name = in.qualifiedName();
        if (in.accept("add", "value")) {
            boolean ifNotExists = in.ifNotExists();
            String label = in.string();
            boolean before = in.accept("before");
            return new Definition.AddEnumLabel(
                    name, label, ifNotExists, before || in.accept("after") ? in.string() : null, before);
        }
        if (in.accept("rename", "value")) {
            String label = in.string();
            in.expect("to");
            return new Definition.RenameEnumLabel(name, label, in.string());
        }
        AlterAction shared = AlterParser.objectAction(in);
        if (shared != null) {
            return new Definition.AlterType(ObjectKind.TYPE, name, List.of(shared), false);
        }
        in.refuse("set", "ALTER TYPE ... SET");
        List<AlterAction> actions = new ArrayList<>();
        boolean cascade = true;
        do {
            actions.add(attributeAction(in));
            cascade &= in.cascade();
        } while (in.accept(","));
        return new Definition.AlterType(ObjectKind.TYPE, name, List.copyOf(actions), cascade);
    }

    private static AlterAction attributeAction(TokenStream in) {
        String verb = in.expectOneOf("add", "drop", "alter", "rename");
        in.expect("attribute");
        return switch (verb) {
            case "add" -> new AlterAction.AddColumn(FromParser.resultColumn(in), false);
            case "drop" -> {
                boolean ifExists = in.ifExists();
                yield new AlterAction.DropColumn(in.name(), ifExists, in.at("cascade"));
            }
            case "rename" -> {
                String attribute = in.name();
                in.expect("to");
                yield new AlterAction.RenameColumn(attribute, in.name());
            }
            default -> {
                String attribute = in.name();
                in.acceptPhrase("set", "data");
                in.expect("type");
                yield new AlterAction.SetType(attribute, TypeParser.typeName(in), TableParser.collation(in), null);
            }
        };
    }

    static Definition alterDomain(TokenStream in) {
        QualifiedName name = in.qualifiedName();
        AlterAction action = AlterParser.objectAction(in);
        return new Definition.AlterType(
                ObjectKind.DOMAIN, name, List.of(action != null ? action : domainAction(in)), false);
    }

    private static AlterAction domainAction(TokenStream in) {
        if (in.accept("add")) {
            return new AlterAction.AddConstraint(ConstraintParser.ofDomain(in));
        }
        if (in.accept("drop", "constraint")) {
            boolean ifExists = in.ifExists();
            return new AlterAction.DropConstraint(in.name(), ifExists, in.cascade());
        }
        if (in.acceptPhrase("validate", "constraint")) {
            return new AlterAction.ValidateConstraint(in.name());
        }
        if (in.acceptPhrase("rename", "constraint")) {
            String constraint = in.name();
            in.expect("to");
            return new AlterAction.RenameConstraint(constraint, in.name());
        }
        boolean set = in.expectOneOf("set", "drop").equals("set");
        if (in.accept("default")) {
            return new AlterAction.SetDefault(Definition.DOMAIN_VALUE, set ? ExpressionParser.withSource(in) : null);
        }
        in.expect("not", "null");
        return new AlterAction.SetNotNull(Definition.DOMAIN_VALUE, set);
    }
}
