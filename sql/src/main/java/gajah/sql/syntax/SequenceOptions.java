package gajah.sql.syntax;

import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the options of a sequence or an identity column. */
final class SequenceOptions {
    private final List<Option> options = new ArrayList<>();
    private @Nullable TypeName type;

    void read(TokenStream in, boolean required) {
        for (boolean first = required;
                first || !(in.atStatementEnd() || in.at(")") || in.at("create") || in.at("grant"));
                first = false) {
            int position = in.position();
            if (!in.accept("as")) {
                OptionParser.addOnce(options, option(in));
            } else if (type == null) {
                type = TypeParser.simple(in, false);
            } else {
                throw OptionParser.redundant(position);
            }
        }
    }

    @Nullable
    TypeName type() {
        return type;
    }

    List<Option> options() {
        return List.copyOf(options);
    }

    static Option option(TokenStream in) {
        int position = in.position();
        if (in.acceptPhrase("sequence", "name")) {
            return new Option("sequence_name", null, List.copyOf(in.dottedName()), position);
        }
        if (in.at("logged") || in.at("unlogged")) {
            return new Option("logged", Boolean.toString(in.next().is("logged")), position);
        }
        if (in.accept("no")) {
            String name = in.expectOneOf("minvalue", "maxvalue", "cycle");
            return new Option(name, name.equals("cycle") ? "false" : null, position);
        }
        if (in.acceptPhrase("owned", "by")) {
            return new Option("owned_by", null, List.copyOf(in.dottedName()), position);
        }
        String name = in.expectOneOf("cycle", "increment", "start", "restart", "minvalue", "maxvalue", "cache");
        boolean numbered = switch (name) {
            case "cycle" -> false;
            case "restart" -> in.accept("with") || in.peek().isNumber() || in.at("-") || in.at("+");
            case "increment", "start" -> {
                in.accept(name.equals("start") ? "with" : "by");
                yield true;
            }
            default -> true;
        };
        return new Option(
                name,
                numbered ? PrimaryParser.signedNumber(in).text() : name.equals("cycle") ? "true" : null,
                position);
    }
}
