package gajah.sql.syntax;

import gajah.sql.syntax.tree.Option;
import gajah.storage.error.DatabaseException;
import java.util.List;

/** Lists of options. */
final class OptionParser {
    private OptionParser() {}

    /** {@code (name value, ...)}, as EXPLAIN, VACUUM and COPY take. */
    static List<Option> utilityOptions(TokenStream in) {
        return in.parenthesized(OptionParser::utilityOption);
    }

    private static Option utilityOption(TokenStream in) {
        int position = in.position();
        String name = in.accept("analyse") ? "analyze" : in.label();
        if (in.at(",") || in.at(")")) {
            return new Option(name, null, position);
        }
        if (in.at("(")) {
            return new Option(
                    name,
                    null,
                    in.parenthesized(list -> SessionParser.value(list).text()),
                    position);
        }
        return new Option(
                name,
                in.at("*") || in.at("default")
                        ? in.next().value()
                        : SessionParser.value(in).text(),
                position);
    }

    /** {@code WITH (name = value, ...)}, if it is there. */
    static List<Option> with(TokenStream in) {
        return in.at("with", "(") && in.accept("with") ? parameters(in) : List.of();
    }

    static List<Option> parameters(TokenStream in) {
        return in.parenthesized(OptionParser::parameter);
    }

    private static Option parameter(TokenStream in) {
        int position = in.position();
        String name = in.label();
        if (in.accept(".")) {
            name += "." + in.label();
        }
        if (!in.accept("=")) {
            return new Option(name, null, position);
        }
        return new Option(
                name, in.peek().isLabel() ? in.label() : SessionParser.value(in).text(), position);
    }

    /** Adds an option that may be given only once. */
    static void addOnce(List<Option> options, Option option) {
        for (Option earlier : options) {
            if (earlier.name().equals(option.name())) {
                throw redundant(option.position());
            }
        }
        options.add(option);
    }

    static DatabaseException redundant(int position) {
        return TokenStream.invalid("conflicting or redundant options", position);
    }
}
