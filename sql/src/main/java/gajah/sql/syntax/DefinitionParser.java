package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.ObjectKind;
import gajah.sql.syntax.tree.Definition.Persistence;
import gajah.sql.syntax.tree.Definition.PublishedTable;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.WithClause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** CREATE of databases, schemas, sequences, views and publications, and every DROP. */
final class DefinitionParser {
    private DefinitionParser() {}

    static Definition database(TokenStream in) {
        in.expect("database");
        return new Definition.CreateDatabase(in.name(), databaseOptions(in));
    }

    static Definition alterDatabase(TokenStream in) {
        String name = in.name();
        if (in.at("set", "tablespace") || in.at("refresh")) {
            throw in.unsupported("ALTER DATABASE of the tablespace or collation");
        }
        if (in.at("reset") || in.at("set")) {
            SessionCommand setting = in.accept("set") ? SessionParser.setting(in, false) : SessionParser.reset(in);
            return new Definition.AlterDatabase(name, null, List.of(), List.of(setting));
        }
        AlterAction action = AlterParser.objectAction(in);
        return new Definition.AlterDatabase(name, action, action == null ? databaseOptions(in) : List.of(), List.of());
    }

    private static List<Option> databaseOptions(TokenStream in) {
        in.accept("with");
        List<Option> options = new ArrayList<>();
        while (!in.atStatementEnd()) {
            int position = in.position();
            String option = in.accept("connection", "limit") ? "connection_limit" : in.name();
            in.accept("=");
            String value = in.accept("default") ? null : SessionParser.value(in).text();
            OptionParser.addOnce(options, new Option(option, value, position));
        }
        return List.copyOf(options);
    }

    static Definition schema(TokenStream in) {
        in.expect("schema");
        boolean ifNotExists = in.ifNotExists();
        String name = in.at("authorization") ? null : in.name();
        RoleName owner = in.accept("authorization") ? RoleParser.name(in) : RoleName.CURRENT;
        List<Definition> elements = new ArrayList<>();
        while (in.at("create") || in.at("grant")) {
            if (ifNotExists || in.peek(1).is("schema")) {
                throw ifNotExists
                        ? in.unsupported("CREATE SCHEMA IF NOT EXISTS with schema elements")
                        : in.syntaxError();
            }
            elements.add(
                    in.at("grant")
                            ? Objects.requireNonNull(GrantParser.accessStatement(in))
                            : StatementParser.create(in));
        }
        return new Definition.CreateSchema(name, owner, ifNotExists, List.copyOf(elements));
    }

    static Definition sequence(TokenStream in, Persistence persistence) {
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = in.qualifiedName();
        SequenceOptions sequence = new SequenceOptions();
        sequence.read(in, false);
        return new Definition.CreateSequence(name, persistence, ifNotExists, sequence.type(), sequence.options());
    }

    static Definition view(TokenStream in, boolean orReplace, Persistence persistence) {
        boolean recursive = in.accept("recursive");
        in.expect("view");
        QualifiedName name = in.qualifiedName();
        List<String> columns = recursive ? in.parenthesized(TokenStream::name) : in.optionalNames();
        List<Option> parameters = new ArrayList<>(OptionParser.with(in));
        in.expect("as");
        Query query = QueryParser.withoutInto(in, "a view");

        if (recursive) {
            in.refuse("with", "WITH CHECK OPTION on a recursive view");
            WithClause.Entry entry =
                    new WithClause.Entry(name.name(), columns, null, query, null, null, name.position());
            Query.Select all = Query.Select.of(
                    List.of(new SelectItem(new Expression.Star(List.of(), 0), null, 0)),
                    List.of(new FromItem.Relation(QualifiedName.of(name.name(), 0), false, null)));
            query = new Query(new WithClause(true, List.of(entry), 0), all, List.of(), null, null, false, List.of());
        }
        int position = in.position();
        if (in.accept("with")) {
            String scope = !in.accept("cascaded") && in.accept("local") ? "local" : "cascaded";
            in.expect("check", "option");
            parameters.add(new Option("check_option", scope, position));
        }
        return new Definition.CreateView(name, orReplace, persistence, columns, List.copyOf(parameters), query);
    }

    static Definition publication(TokenStream in) {
        in.expect("publication");
        String name = in.name();
        boolean allTables = in.accept("for", "all");
        List<PublishedTable> tables = new ArrayList<>();
        List<String> schemas = new ArrayList<>();
        if (allTables) {
            in.expect("tables");
        } else if (in.accept("for")) {
            publishedObjects(in, tables, schemas);
        }
        return new Definition.CreatePublication(
                name, allTables, List.copyOf(tables), List.copyOf(schemas), OptionParser.with(in));
    }

    static Definition alterPublication(TokenStream in) {
        String name = in.name();
        AlterAction action = in.at("set") ? null : AlterParser.objectAction(in);
        String verb = action == null ? in.expectOneOf("add", "set", "drop") : "set";
        List<PublishedTable> tables = new ArrayList<>();
        List<String> schemas = new ArrayList<>();
        if (action == null && verb.equals("set") && in.at("(")) {
            action = new AlterAction.SetParameters(OptionParser.parameters(in), false);
        } else if (action == null) {
            publishedObjects(in, tables, schemas);
        }
        return new Definition.AlterPublication(
                name,
                action,
                Definition.AlterPublication.Change.valueOf(verb.toUpperCase(Locale.ROOT)),
                List.copyOf(tables),
                List.copyOf(schemas));
    }

    private static void publishedObjects(TokenStream in, List<PublishedTable> tables, List<String> schemas) {
        if (!in.at("table") && !in.at("tables", "in")) {
            throw TokenStream.invalid("invalid publication object list", in.position());
        }
        boolean inSchemas = false;
        do {
            if (in.accept("tables", "in")) {
                in.expect("schema");
                inSchemas = true;
            } else if (in.accept("table")) {
                inSchemas = false;
            }
            if (inSchemas) {
                schemas.add(in.accept("current_schema") ? Definition.CURRENT_SCHEMA : in.name());
            } else {
                tables.add(new PublishedTable(
                        FromParser.relation(in),
                        in.optionalIdentifiers(),
                        in.accept("where") ? ExpressionParser.parenthesizedWithSource(in) : null));
            }
        } while (in.accept(","));
    }

    static Definition drop(TokenStream in) {
        in.expect("drop");
        if (in.at("operator") || in.at("cast")) {
            return in.at("cast") ? UserObjectParser.dropCast(in) : UserObjectParser.dropOperator(in);
        }
        ObjectKind kind = objectKind(in, "DROP");
        if (kind == ObjectKind.DATABASE || kind == ObjectKind.TRIGGER) {
            return kind == ObjectKind.TRIGGER ? TriggerParser.drop(in) : dropDatabase(in);
        }
        boolean concurrently = kind == ObjectKind.INDEX && in.accept("concurrently");
        boolean ifExists = in.ifExists();
        return switch (kind) {
            case FUNCTION, PROCEDURE, ROUTINE ->
                new Definition.DropFunction(kind, in.list(FunctionParser::signature), ifExists, in.cascade());
            case AGGREGATE ->
                new Definition.DropFunction(
                        kind, in.list(UserObjectParser::aggregateSignature), ifExists, in.cascade());
            case TYPE, DOMAIN -> new Definition.DropType(kind, in.list(TypeParser::typeName), ifExists, in.cascade());
            case SCHEMA, PUBLICATION, EXTENSION ->
                new Definition.Drop(kind, in.list(DefinitionParser::unqualified), ifExists, in.cascade(), false);
            default ->
                new Definition.Drop(kind, in.list(TokenStream::qualifiedName), ifExists, in.cascade(), concurrently);
        };
    }

    /** Takes the words for a kind of object that stands by itself, or a trigger. */
    static ObjectKind objectKind(TokenStream in, String verb) {
        if (in.acceptPhrase("materialized", "view")) {
            return ObjectKind.MATERIALIZED_VIEW;
        }
        return switch (in.peek().symbol()) {
            case "schema",
                    "table",
                    "index",
                    "sequence",
                    "view",
                    "publication",
                    "extension",
                    "function",
                    "procedure",
                    "aggregate",
                    "routine",
                    "type",
                    "domain",
                    "collation",
                    "trigger",
                    "database" -> ObjectKind.valueOf(in.next().symbol().toUpperCase(Locale.ROOT));
            default -> throw StatementParser.otherObject(in, verb);
        };
    }

    static Definition comment(TokenStream in) {
        in.expect("comment", "on");
        ObjectKind kind = switch (in.peek().symbol()) {
            case "column", "constraint", "operator", "cast" ->
                ObjectKind.valueOf(in.next().symbol().toUpperCase(Locale.ROOT));
            default -> in.accept("large", "object") ? ObjectKind.LARGE_OBJECT : objectKind(in, "COMMENT ON");
        };
        Definition.OperatorSignature operands = null;
        int position = in.position();
        String member = null;
        Definition.Signature object;
        switch (kind) {
            case FUNCTION, PROCEDURE, ROUTINE -> object = FunctionParser.signature(in);
            case AGGREGATE -> object = UserObjectParser.aggregateSignature(in);
            case OPERATOR, CAST -> {
                operands = kind == ObjectKind.CAST
                        ? UserObjectParser.castSignature(in)
                        : UserObjectParser.operatorSignature(in);
                object = new Definition.Signature(operands.name(), null);
            }
            case LARGE_OBJECT ->
                object = new Definition.Signature(
                        QualifiedName.of(PrimaryParser.signedNumber(in).text(), position), null);
            case TYPE, DOMAIN ->
                object = new Definition.Signature(TypeParser.typeName(in).name(), null);
            case COLUMN -> {
                List<String> parts = in.dottedName();
                member = parts.removeLast();
                if (parts.isEmpty()) {
                    throw TokenStream.invalid("column name must be qualified", 0);
                }
                object = new Definition.Signature(TokenStream.qualify(parts, position), null);
            }
            case CONSTRAINT, TRIGGER -> {
                member = in.name();
                in.expect("on");
                if (kind == ObjectKind.CONSTRAINT && in.peek(1).isName() && in.accept("domain")) {
                    kind = ObjectKind.DOMAIN_CONSTRAINT;
                }
                object = new Definition.Signature(in.qualifiedName(), null);
            }
            default -> object = new Definition.Signature(in.qualifiedName(), null);
        }
        in.expect("is");
        return new Definition.Comment(
                kind, object.name(), member, object.parameters(), operands, in.accept("null") ? null : in.string());
    }

    private static QualifiedName unqualified(TokenStream in) {
        Identifier name = in.identifier();
        return QualifiedName.of(name.name(), name.position());
    }

    private static Definition dropDatabase(TokenStream in) {
        boolean ifExists = in.ifExists();
        String name = in.name();
        boolean force = in.accept("with") || in.at("(");
        if (force) {
            in.parenthesized(option -> option.expectOneOf("force"));
        }
        return new Definition.DropDatabase(name, ifExists, force);
    }
}
