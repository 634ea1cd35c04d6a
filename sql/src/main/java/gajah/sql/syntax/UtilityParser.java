package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.syntax.tree.Utility.Vacuum;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** EXPLAIN, DO, CALL, TRUNCATE, VACUUM, ANALYZE and LOCK. */
final class UtilityParser {
    private UtilityParser() {}

    static Utility explain(TokenStream in) {
        in.expect("explain");
        List<Option> options = in.at("(") && !QueryParser.atParenthesizedQuery(in)
                ? OptionParser.utilityOptions(in)
                : flags(in, "analyze", "verbose");
        Token first = in.peek();
        Statement statement = switch (first.symbol()) {
            case "execute", "create", "declare", "refresh" -> StatementParser.statement(in);
            default -> StatementParser.preparable(in, true);
        };
        if (statement instanceof Definition
                && !(statement instanceof Definition.CreateTableAs)
                && !(statement instanceof Definition.CreateMaterializedView)) {
            throw in.errorNear("syntax error", first);
        }
        return new Utility.Explain(options, statement);
    }

    /** Options in their older form: bare words in a fixed order. */
    private static List<Option> flags(TokenStream in, String... names) {
        List<Option> options = new ArrayList<>();
        for (String name : names) {
            int position = in.position();
            if (in.accept(name) || (name.equals("analyze") && in.accept("analyse"))) {
                options.add(new Option(name, null, position));
            }
        }
        return List.copyOf(options);
    }

    static Utility doBlock(TokenStream in) {
        in.expect("do");
        String language = null;
        String body = null;
        do {
            if (in.at("language") ? language != null : body != null && in.peek().isString()) {
                throw OptionParser.redundant(in.position());
            }
            if (in.accept("language")) {
                language = in.wordOrString();
            } else {
                body = in.string();
            }
        } while (!in.atStatementEnd());
        if (body == null) {
            throw TokenStream.invalid("no inline code specified", 0);
        }
        return new Utility.Do(language == null ? "plpgsql" : language, body);
    }

    static Utility call(TokenStream in) {
        in.expect("call");
        return new Utility.Call(CallParser.arguments(in, CallParser.functionName(in)));
    }

    static Utility truncate(TokenStream in) {
        in.expect("truncate");
        in.accept("table");
        List<FromItem.Relation> tables = in.list(FromParser::relation);
        boolean restart = !in.acceptPhrase("continue", "identity") && in.acceptPhrase("restart", "identity");
        return new Utility.Truncate(tables, restart, in.cascade());
    }

    static Utility vacuum(TokenStream in) {
        boolean vacuum = in.next().is("vacuum");
        List<Option> options = in.at("(")
                ? OptionParser.utilityOptions(in)
                : vacuum ? flags(in, "full", "freeze", "verbose", "analyze") : flags(in, "verbose");
        return new Vacuum(vacuum, options, in.atStatementEnd() ? List.of() : in.list(UtilityParser::vacuumTarget));
    }

    private static Vacuum.Target vacuumTarget(TokenStream in) {
        FromItem.Relation table = FromParser.relation(in);
        return new Vacuum.Target(table.name(), table.only(), in.optionalIdentifiers());
    }

    static Utility reindex(TokenStream in) {
        in.expect("reindex");
        List<Option> options = new ArrayList<>(in.at("(") ? OptionParser.utilityOptions(in) : List.of());
        String scope = in.expectOneOf("index", "table", "schema", "database", "system");
        options.addAll(flags(in, "concurrently"));
        boolean unnamed = (scope.equals("database") || scope.equals("system")) && in.atStatementEnd();
        return new Utility.Reindex(
                Utility.Reindex.Scope.valueOf(scope.toUpperCase(Locale.ROOT)),
                unnamed ? null : in.qualifiedName(),
                List.copyOf(options));
    }

    static Utility cluster(TokenStream in) {
        in.expect("cluster");
        List<Option> options = in.at("(") ? OptionParser.utilityOptions(in) : flags(in, "verbose");
        if (in.peek(1).is("on")) {
            String index = in.name();
            in.next();
            return new Utility.ClusterTable(in.qualifiedName(), index, options);
        }
        return new Utility.ClusterTable(
                in.atStatementEnd() ? null : in.qualifiedName(), in.accept("using") ? in.name() : null, options);
    }

    static Utility refresh(TokenStream in) {
        in.acceptPhrase("refresh", "materialized", "view");
        boolean concurrently = in.accept("concurrently");
        return new Utility.RefreshView(in.qualifiedName(), concurrently, TableParser.withData(in));
    }

    static Utility lock(TokenStream in) {
        in.expect("lock");
        in.accept("table");
        List<FromItem.Relation> tables = in.list(FromParser::relation);
        LockMode mode = LockMode.ACCESS_EXCLUSIVE;
        if (in.accept("in")) {
            mode = lockMode(in);
            in.expect("mode");
        }
        return new Utility.LockTables(tables, mode, in.accept("nowait"));
    }

    private static LockMode lockMode(TokenStream in) {
        return switch (in.expectOneOf("access", "row", "share", "exclusive")) {
            case "access" -> isShare(in) ? LockMode.ACCESS_SHARE : LockMode.ACCESS_EXCLUSIVE;
            case "row" -> isShare(in) ? LockMode.ROW_SHARE : LockMode.ROW_EXCLUSIVE;
            case "share" ->
                in.acceptPhrase("update", "exclusive")
                        ? LockMode.SHARE_UPDATE_EXCLUSIVE
                        : in.acceptPhrase("row", "exclusive") ? LockMode.SHARE_ROW_EXCLUSIVE : LockMode.SHARE;
            default -> LockMode.EXCLUSIVE;
        };
    }

    private static boolean isShare(TokenStream in) {
        return in.expectOneOf("share", "exclusive").equals("share");
    }
}
