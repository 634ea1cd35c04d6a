package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.Persistence;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.syntax.tree.WithClause;
import gajah.storage.error.DatabaseException;
import java.util.Locale;

/** Picks a statement's family from its first words, and names the statements that Gajah lacks. */
final class StatementParser {
    private StatementParser() {}

    static Statement statement(TokenStream in) {
        if (GrantParser.accessStatement(in) instanceof Definition access) {
            return access;
        }
        if (AuxiliaryParser.statement(in) instanceof Definition auxiliary) {
            return auxiliary;
        }
        if (RuleParser.statement(in) instanceof RuleCommand rule) {
            return new Definition.OnRule(rule);
        }
        String first = in.peek().symbol();
        return switch (first) {
            case "select", "values", "table", "with", "(", "insert", "update", "delete", "merge" ->
                preparable(in, true);
            case "begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release" ->
                TransactionParser.statement(in);
            case "set" -> SessionParser.set(in);
            case "reset" -> SessionParser.reset(in);
            case "show" -> SessionParser.show(in);
            case "discard" -> SessionParser.discard(in);
            case "listen", "unlisten", "notify" -> SessionParser.channelCommand(in);
            case "prepare" -> SessionParser.prepare(in);
            case "execute" -> SessionParser.execute(in);
            case "deallocate" -> SessionParser.deallocate(in);
            case "explain" -> UtilityParser.explain(in);
            case "do" -> UtilityParser.doBlock(in);
            case "call" -> UtilityParser.call(in);
            case "copy" -> CopyParser.copy(in);
            case "truncate" -> UtilityParser.truncate(in);
            case "vacuum", "analyze", "analyse" -> UtilityParser.vacuum(in);
            case "lock" -> UtilityParser.lock(in);
            case "checkpoint" -> {
                in.next();
                yield new Utility.Checkpoint();
            }
            case "create" -> create(in);
            case "alter" -> AlterParser.alter(in);
            case "drop" -> DefinitionParser.drop(in);
            case "declare" -> CursorParser.declare(in);
            case "fetch", "move" -> CursorParser.fetch(in);
            case "close" -> CursorParser.close(in);
            case "cluster" -> UtilityParser.cluster(in);
            case "reindex" -> UtilityParser.reindex(in);
            case "refresh" -> UtilityParser.refresh(in);
            case "comment" -> DefinitionParser.comment(in);
            case "grant", "load", "revoke" -> throw in.unsupported(first.toUpperCase(Locale.ROOT));
            case "import" -> throw in.unsupported("IMPORT FOREIGN SCHEMA");

            case "security" -> throw in.unsupported("SECURITY LABEL");
            default -> throw in.syntaxError();
        };
    }

    /** A query or a modification, either of which may start with WITH. */
    static Statement preparable(TokenStream in, boolean allowInto) {
        WithClause with = QueryParser.with(in);
        return switch (in.peek().symbol()) {
            case "insert" -> ModificationParser.insert(in, with);
            case "update" -> ModificationParser.update(in, with);
            case "delete" -> ModificationParser.delete(in, with);
            case "merge" -> MergeParser.merge(in, with);
            default -> QueryParser.statement(in, with, allowInto);
        };
    }

    static Definition create(TokenStream in) {
        in.expect("create");
        boolean orReplace = in.acceptPhrase("or", "replace");
        Persistence persistence = TableParser.persistence(in);
        if (in.at("view") || in.at("recursive")) {
            return DefinitionParser.view(in, orReplace, persistence);
        }
        if (!orReplace && in.accept("table")) {
            return TableParser.table(in, persistence);
        }
        if (!orReplace && in.accept("sequence")) {
            return DefinitionParser.sequence(in, persistence);
        }
        if (!orReplace && persistence != Persistence.TEMPORARY && in.acceptPhrase("materialized", "view")) {
            return TableParser.materializedView(in, persistence);
        }
        if (persistence != Persistence.PERMANENT) {
            throw in.syntaxError();
        }
        if (in.at("function") || in.at("procedure")) {
            return FunctionParser.create(in, orReplace);
        }
        if (in.at("aggregate")) {
            return UserObjectParser.createAggregate(in, orReplace);
        }
        if (in.at("trigger") || in.at("constraint")) {
            return TriggerParser.create(in, orReplace);
        }
        return switch (orReplace ? "" : in.peek().symbol()) {
            case "type" -> UserTypeParser.createType(in);
            case "domain" -> UserTypeParser.createDomain(in);
            case "operator" -> UserObjectParser.createOperator(in);
            case "cast" -> UserObjectParser.createCast(in);
            case "collation" -> UserObjectParser.createCollation(in);
            case "unique", "index" -> IndexParser.create(in);
            case "database" -> DefinitionParser.database(in);
            case "schema" -> DefinitionParser.schema(in);
            case "extension" -> ExtensionParser.create(in);
            case "publication" -> DefinitionParser.publication(in);
            default -> throw otherObject(in, "CREATE");
        };
    }

    /** The error for CREATE, ALTER or DROP of anything that has no parser: 0A000 if PostgreSQL knows the object. */
    static DatabaseException otherObject(TokenStream in, String verb) {
        int words = switch (in.peek().symbol()) {
            case "aggregate",
                    "assertion",
                    "cast",
                    "collation",
                    "conversion",
                    "database",
                    "domain",
                    "extension",
                    "function",
                    "group",
                    "language",
                    "operator",
                    "owned",
                    "policy",
                    "procedure",
                    "publication",
                    "role",
                    "routine",
                    "rule",
                    "schema",
                    "server",
                    "statistics",
                    "subscription",
                    "system",
                    "tablespace",
                    "transform",
                    "trigger",
                    "type",
                    "user" -> 1;
            case "access", "constraint", "default", "event", "large", "materialized", "procedural", "trusted" -> 2;
            case "foreign" -> in.peek(1).is("data") ? 3 : 2;
            case "text" -> 3;
            default -> 0;
        };
        if (words == 0) {
            return in.syntaxError();
        }
        StringBuilder name = new StringBuilder(verb);
        for (int i = 0; i < words; i++) {
            name.append(' ').append(in.peek(i).symbol().toUpperCase(Locale.ROOT));
        }
        return in.unsupported(name.toString());
    }
}
