package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.ObjectKind;
import gajah.sql.syntax.tree.Definition.Persistence;
import gajah.sql.syntax.tree.Definition.PublishedTable;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE of databases, schemas, sequences, views and publications, and every DROP. */
final class DefinitionParser {
    private DefinitionParser() {}

    static Definition database(TokenStream in) {
        in.expect("database");
        String name = in.name();
        in.accept("with");
        List<Option> options = new ArrayList<>();
        while (!in.atStatementEnd()) {
            int position = in.position();
            String option = in.accept("connection", "limit") ? "connection_limit" : in.name();
            in.accept("=");
            String value = in.accept("default") ? null : SessionParser.value(in).text();
            OptionParser.addOnce(options, new Option(option, value, position));
        }
        return new Definition.CreateDatabase(name, List.copyOf(options));
    }

    static Definition schema(TokenStream in) {
        in.expect("schema");
        boolean ifNotExists = in.ifNotExists();
        String name = in.at("authorization") ? null : in.name();
        String owner = in.accept("authorization") ? role(in) : null;
        if (in.at("create") || in.at("grant")) {
            throw in.unsupported("CREATE SCHEMA with schema elements");
        }
        return new Definition.CreateSchema(name != null ? name : owner, owner, ifNotExists);
    }

    /** A role's name, or null for the current one. */
    static @Nullable String role(TokenStream in) {
        return in.accept("current_user") || in.accept("current_role") || in.accept("session_user")
                ? null
                : in.take(in.peek().isNonReservedWord());
    }

    static Definition sequence(TokenStream in, Persistence persistence) {
        boolean ifNotExists = in.ifNotExists();
        QualifiedName name = in.qualifiedName();
        SequenceOptions sequence = new SequenceOptions();
        sequence.read(in, false);
        return new Definition.CreateSequence(name, persistence, ifNotExists, sequence.type(), sequence.options());
    }

    static Definition view(TokenStream in, boolean orReplace, Persistence persistence) {
        in.refuse("recursive", "CREATE RECURSIVE VIEW");
        in.expect("view");
        QualifiedName name = in.qualifiedName();
        List<String> columns = in.optionalNames();
        List<Option> parameters = new ArrayList<>(OptionParser.with(in));
        in.expect("as");
        Token first = in.peek();
        Query query = QueryParser.query(in);
        String text = in.textFrom(first);
        int position = in.position();
        if (in.accept("with")) {
            String scope = !in.accept("cascaded") && in.accept("local") ? "local" : "cascaded";
            in.expect("check", "option");
            parameters.add(new Option("check_option", scope, position));
        }
        return new Definition.CreateView(name, orReplace, persistence, columns, List.copyOf(parameters), query, text);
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
                in.refuse("current_schema", "TABLES IN SCHEMA CURRENT_SCHEMA");
                schemas.add(in.name());
            } else {
                tables.add(new PublishedTable(
                        FromParser.relationName(in),
                        in.optionalIdentifiers(),
                        in.accept("where") ? ExpressionParser.parenthesizedWithSource(in) : null));
            }
        } while (in.accept(","));
    }

    static Definition drop(TokenStream in) {
        in.expect("drop");
        if (in.accept("database")) {
            return dropDatabase(in);
        }
        ObjectKind kind = objectKind(in.peek());
        if (kind == null) {
            throw StatementParser.otherObject(in, "DROP");
        }
        in.next();
        boolean concurrently = kind == ObjectKind.INDEX && in.accept("concurrently");
        boolean ifExists = in.ifExists();
        return switch (kind) {
            case FUNCTION, PROCEDURE, ROUTINE ->
                new Definition.DropFunction(kind, in.list(FunctionParser::signature), ifExists, in.cascade());
            case SCHEMA, PUBLICATION ->
                new Definition.Drop(kind, in.list(DefinitionParser::unqualified), ifExists, in.cascade(), false);
            case TABLE, INDEX, SEQUENCE, VIEW ->
                new Definition.Drop(kind, in.list(TokenStream::qualifiedName), ifExists, in.cascade(), concurrently);
        };
    }

    static @Nullable ObjectKind objectKind(Token word) {
        for (ObjectKind kind : ObjectKind.values()) {
            if (kind.name().equalsIgnoreCase(word.symbol())) {
                return kind;
            }
        }
        return null;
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
