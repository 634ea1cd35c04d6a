package gajah.sql.syntax;

import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;

/** COPY, with its options in the parenthesised form or the older one. */
final class CopyParser {
    private CopyParser() {}

    static Utility copy(TokenStream in) {
        in.expect("copy");
        List<Option> options = new ArrayList<>();
        Statement query = null;
        QualifiedName table = null;
        List<Identifier> columns = List.of();
        if (in.accept("(")) {
            query = StatementParser.preparable(in, true);
            if (query instanceof Definition.CreateTableAs) {
                throw DatabaseException.unsupported("COPY (SELECT INTO)");
            }
            in.expect(")");
        } else {
            if (in.at("binary")) {
                options.add(keywordOption(in));
            }
            table = in.qualifiedName();
            columns = in.optionalIdentifiers();
        }
        boolean from = query == null && in.accept("from");
        if (!from) {
            in.expect("to");
        }
        in.refuse("program", "COPY with PROGRAM");
        String file = in.accept("stdin") || in.accept("stdout") ? null : in.string();
        int position = in.position();
        if (in.acceptPhrase("using", "delimiters") || in.accept("delimiters")) {
            options.add(new Option("delimiter", in.string(), position));
        }
        in.accept("with");
        if (in.at("(")) {
            options.addAll(OptionParser.utilityOptions(in));
        } else {
            while (!in.atStatementEnd() && !in.at("where")) {
                options.add(keywordOption(in));
            }
        }
        if (!from && in.at("where")) {
            throw query != null
                    ? in.syntaxError()
                    : TokenStream.invalid("WHERE clause not allowed with COPY TO", in.position());
        }
        return new Utility.Copy(
                table, columns, query, from, file, List.copyOf(options), ExpressionParser.after(in, "where"));
    }

    private static Option keywordOption(TokenStream in) {
        int position = in.position();
        String word = in.expectOneOf(
                "binary", "csv", "freeze", "header", "delimiter", "null", "quote", "escape", "encoding", "force");
        return switch (word) {
            case "binary", "csv" -> new Option("format", word, position);
            case "freeze", "header" -> new Option(word, null, position);
            case "force" -> {
                String name =
                        "force_" + (in.acceptPhrase("not", "null") ? "not_null" : in.expectOneOf("quote", "null"));
                yield in.accept("*")
                        ? new Option(name, "*", position)
                        : new Option(name, null, in.list(TokenStream::name), position);
            }
            default -> {
                in.accept("as");
                yield new Option(word, in.string(), position);
            }
        };
    }
}
