package gajah.sql.plpgsql;

import gajah.sql.context.Context.Severity;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** RAISE and GET DIAGNOSTICS, and the conditions that handlers name. */
final class ReportParser {
    private final TokenStream in;
    private final FragmentReader sql;

    ReportParser(TokenStream in, FragmentReader sql) {
        this.in = in;
        this.sql = sql;
    }

    /** A condition's name or {@code SQLSTATE 'code'}. */
    String condition() {
        if (!in.accept("sqlstate")) {
            return in.label();
        }
        Token code = in.peek();
        if (!Conditions.isSqlState(in.string())) {
            throw in.errorNear("invalid SQLSTATE code", code);
        }
        return code.value();
    }

    Instruction raise(int place) {
        in.expect("raise");
        if (in.at(";")) {
            return new Instruction.Reraise(place);
        }
        Severity severity = switch (in.peek().symbol()) {
            case "debug", "log", "info", "notice", "warning" ->
                Severity.valueOf(in.next().symbol().toUpperCase(Locale.ROOT));
            default -> {
                in.accept("exception");
                yield null;
            }
        };
        String condition = null;
        List<String> format = List.of();
        List<Fragment> arguments = new ArrayList<>();
        if (in.peek().isString()) {
            format = splitFormat(in.string());
            while (in.accept(",")) {
                arguments.add(sql.expression(",", ";", "using"));
            }
            if (arguments.size() != format.size() - 1) {
                String count = arguments.size() < format.size() ? "few" : "many";
                throw TokenStream.invalid("too " + count + " parameters specified for RAISE", 0);
            }
        } else if (!in.at("using")) {
            condition = condition();
            Conditions.codes(condition);
        }
        List<Instruction.RaiseOption> options = new ArrayList<>();
        for (boolean more = in.accept("using"); more; more = in.accept(",")) {
            options.add(option());
        }
        return new Instruction.Raise(place, severity, condition, format, List.copyOf(arguments), List.copyOf(options));
    }

    private static List<String> splitFormat(String format) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        int i = 0;
        while (i < format.length()) {
            boolean doubled = format.startsWith("%%", i);
            if (doubled || format.charAt(i) != '%') {
                piece.append(format.charAt(i));
            } else {
                pieces.add(piece.toString());
                piece.setLength(0);
            }
            i += doubled ? 2 : 1;
        }
        pieces.add(piece.toString());
        return List.copyOf(pieces);
    }

    private Instruction.RaiseOption option() {
        Token name = in.next();
        switch (name.symbol()) {
            case "errcode", "message", "detail", "hint", "column", "constraint", "datatype", "table", "schema" -> {}
            default -> throw in.errorNear("unrecognized RAISE statement option", name);
        }
        in.expectOneOf("=", ":=");
        return new Instruction.RaiseOption(name.symbol(), sql.expression(",", ";"));
    }

    Instruction diagnostics(int place) {
        int position = in.next().position();
        boolean stacked = !in.accept("current") && in.accept("stacked");
        in.expect("diagnostics");
        List<Instruction.Diagnostic> items = new ArrayList<>();
        do {
            int targetPosition = in.position();
            Namespace.Reference target = sql.target();
            if (target.field() == null && target.variable().isRecord()) {
                throw TokenStream.invalid(
                        "\"" + target.variable().name() + "\" is not a scalar variable", targetPosition);
            }
            in.expectOneOf("=", ":=");
            Token item = in.next();
            boolean allowed = switch (item.symbol()) {
                case "pg_context" -> true;
                case "row_count", "pg_routine_oid" -> !stacked;
                case "returned_sqlstate",
                        "message_text",
                        "pg_exception_detail",
                        "pg_exception_hint",
                        "pg_exception_context",
                        "column_name",
                        "constraint_name",
                        "pg_datatype_name",
                        "table_name",
                        "schema_name" -> stacked;
                default -> throw in.errorNear("unrecognized GET DIAGNOSTICS item", item);
            };
            if (!allowed) {
                throw TokenStream.invalid(
                        "diagnostics item " + item.symbol().toUpperCase(Locale.ROOT) + " is not allowed in GET "
                                + (stacked ? "STACKED" : "CURRENT") + " DIAGNOSTICS",
                        position);
            }
            items.add(new Instruction.Diagnostic(target, item.symbol()));
        } while (in.accept(","));
        return new Instruction.GetDiagnostics(place, stacked, List.copyOf(items));
    }
}
