package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.AuxiliaryCommand.Item;
import gajah.sql.syntax.tree.AuxiliaryCommand.Target;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Each {@link AuxiliaryCommand}. That includes dropping the kinds of objects that cannot be created, as scripts do to
 * start clean.
 */
final class AuxiliaryParser {
    private AuxiliaryParser() {}

    /** Null, with nothing taken, if the statement is another. */
    static @Nullable Definition statement(TokenStream in) {
        String verb = in.peek().symbol();
        int start = switch (verb) {
            case "create", "alter", "drop" -> 1;
            case "comment" -> in.peek(1).is("on") ? 2 : 0;
            default -> 0;
        };
        List<String> words = start == 0 ? List.of() : kindWords(in, start, verb);
        if (words.isEmpty()) {
            return null;
        }
        for (int taken = 0; taken < start + words.size(); taken++) {
            in.next();
        }
        String spelled = String.join(" ", words);
        String kind =
                spelled.equals("statistics") ? "statistics object" : spelled.replace("foreign data", "foreign-data");
        String tag = (verb + " " + spelled).toUpperCase(Locale.ROOT);
        return new Definition.OnAuxiliary(
                switch (verb) {
                    case "create" -> create(in, tag, kind);
                    case "alter" -> alter(in, tag, kind);
                    case "drop" -> {
                        boolean ifExists = in.ifExists();
                        yield new AuxiliaryCommand.Drop(
                                tag, in.list(list -> target(list, kind)), ifExists, in.cascade());
                    }
                    default -> {
                        Target target = target(in, kind);
                        in.expect("is");
                        yield new AuxiliaryCommand.Comment("COMMENT", target, in.accept("null") ? null : in.string());
                    }
                });
    }

    private static List<String> kindWords(TokenStream in, int start, String verb) {
        String first = in.peek(start).symbol();
        boolean removing = verb.equals("drop");
        int count = switch (first) {
            case "statistics" -> 1;
            case "operator" ->
                (in.peek(start + 1).is("class") || in.peek(start + 1).is("family"))
                                && !in.peek(start + 2).is(".")
                        ? 2
                        : verb.equals("alter") ? 1 : 0;
            case "conversion", "language", "server", "subscription", "tablespace" -> removing ? 1 : 0;
            case "access" -> removing && in.peek(2).is("method") ? 2 : 0;
            case "event" -> in.peek(start + 1).is("trigger") ? 2 : 0;
            case "foreign" ->
                !removing ? 0 : in.peek(2).is("table") ? 2 : in.peek(3).is("wrapper") ? 3 : 0;
            case "text" -> removing && in.peek(2).is("search") && in.peek(3).isLabel() ? 3 : 0;
            default -> 0;
        };
        String[] words = new String[count];
        for (int n = 0; n < count; n++) {
            words[n] = in.peek(start + n).symbol();
        }
        return List.of(words);
    }

    private static Target target(TokenStream in, String kind) {
        if (kind.equals(Target.OPERATOR)) {
            Definition.OperatorSignature signature = UserObjectParser.operatorSignature(in);
            return new Target(kind, signature.name(), "", signature.left(), signature.right());
        }
        QualifiedName name = in.qualifiedName();
        return new Target(kind, name, kind.startsWith("operator") ? method(in) : "", null, null);
    }

    private static String method(TokenStream in) {
        in.expect("using");
        return in.name();
    }

    private static AuxiliaryCommand create(TokenStream in, String tag, String kind) {
        if (kind.equals("operator family")) {
            return new AuxiliaryCommand.CreateFamily(tag, target(in, kind));
        }
        if (kind.equals("event trigger")) {
            return eventTrigger(in, tag);
        }
        if (!kind.equals("operator class")) {
            return statistics(in, tag);
        }
        QualifiedName name = in.qualifiedName();
        boolean isDefault = in.accept("default");
        in.expect("for", "type");
        TypeName type = TypeParser.typeName(in);
        Target defined = new Target(kind, name, method(in), null, null);
        QualifiedName family = in.accept("family") ? in.qualifiedName() : null;
        in.expect("as");
        return new AuxiliaryCommand.CreateClass(tag, defined, isDefault, type, family, in.list(AuxiliaryParser::item));
    }

    private static AuxiliaryCommand eventTrigger(TokenStream in, String tag) {
        String name = in.name();
        in.expect("on");
        String event = in.name();
        List<String> tags = List.of();
        if (in.accept("when")) {
            in.expect("tag", "in");
            tags = in.parenthesized(TokenStream::string);
        }
        in.expect("execute");
        in.expectOneOf("function", "procedure");
        QualifiedName function = in.qualifiedName();
        in.expect("(", ")");
        return new AuxiliaryCommand.CreateEventTrigger(tag, name, event, tags, function);
    }

    private static AuxiliaryCommand statistics(TokenStream in, String tag) {
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = ifNotExists || !(in.at("on") || in.at("(")) ? in.qualifiedName() : null;
        List<String> kinds = in.optionalNames();
        in.expect("on");
        List<IndexElement> keys = in.list(IndexParser::element);
        in.expect("from");
        QualifiedName table =
                in.peek().isName() || in.at("only") ? FromParser.relation(in).name() : null;
        if (in.accept("as") || in.peek().isName()) {
            in.name();
        }
        if (table == null || !in.atStatementEnd()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "only a single relation is allowed in CREATE STATISTICS");
        }
        return new AuxiliaryCommand.CreateStatistics(tag, name, ifNotExists, kinds, keys, table);
    }

    private static Item item(TokenStream in) {
        String kind = in.expectOneOf("operator", "function", "storage");
        if (kind.equals("storage")) {
            return new Item(kind, 0, null, List.of(TypeParser.typeName(in)), null, false);
        }
        int number = in.integer();
        if (kind.equals("function")) {
            List<TypeName> types = optionalTypes(in);
            Definition.Signature function = FunctionParser.signature(in);
            return new Item(kind, number, function.name(), types, function.parameters(), false);
        }
        QualifiedName name = UserObjectParser.operatorName(in);
        List<TypeName> types = optionalTypes(in);
        boolean forOrdering = in.accept("for") && !in.accept("search");
        if (forOrdering) {
            in.expect("order", "by");
            in.qualifiedName();
        }
        return new Item(kind, number, name, types, null, forOrdering);
    }

    private static List<TypeName> optionalTypes(TokenStream in) {
        return in.at("(") ? in.parenthesized(TypeParser::typeName) : List.of();
    }

    private static Item droppedItem(TokenStream in) {
        return new Item(
                in.expectOneOf("operator", "function"),
                in.integer(),
                null,
                in.parenthesized(TypeParser::typeName),
                null,
                false);
    }

    private static AuxiliaryCommand alter(TokenStream in, String tag, String kind) {
        boolean ifExists = in.ifExists();
        Target target = target(in, kind);
        boolean operator = kind.equals(Target.OPERATOR);
        AlterAction action = (operator && in.at("rename")) || (kind.equals("event trigger") && in.at("set"))
                ? null
                : AlterParser.objectAction(in);
        if (action == null && kind.equals("event trigger") && (in.at("enable") || in.at("disable"))) {
            action = new AlterAction.SetFiring(null, false, TriggerParser.firingMode(in));
        }
        if (action != null) {
            return new AuxiliaryCommand.Alter(tag, target, ifExists, action);
        }
        if (kind.equals("operator family")) {
            boolean adding = in.expectOneOf("add", "drop").equals("add");
            return new AuxiliaryCommand.AlterFamily(
                    tag, target, adding, in.list(adding ? AuxiliaryParser::item : AuxiliaryParser::droppedItem));
        }
        in.expect("set");
        if (operator) {
            return new AuxiliaryCommand.AlterOperator(tag, target, in.parenthesized(UserObjectParser::attribute));
        }
        in.take(kind.startsWith("statistics") && in.at("statistics"));
        return new AuxiliaryCommand.Alter(
                tag,
                target,
                ifExists,
                new AlterAction.SetStatistics("", in.accept("default") ? -1 : CursorParser.signedInteger(in)));
    }
}
