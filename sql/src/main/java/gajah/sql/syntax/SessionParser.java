package gajah.sql.syntax;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Expression.Literal;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.SessionCommand.Discard;
import gajah.sql.syntax.tree.SessionCommand.SetVariable;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.syntax.tree.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SET, RESET, SHOW, DISCARD and prepared statements. */
final class SessionParser {
    private SessionParser() {}

    static Statement set(TokenStream in) {
        in.expect("set");
        boolean scoped =
                !atSettingName(in) && !in.at("session", "authorization") && !in.at("session", "characteristics");
        boolean local = scoped && !in.accept("session") && in.accept("local");
        if (!atSettingName(in)) {
            if (in.accept("constraints")) {
                List<QualifiedName> names = in.accept("all") ? List.of() : in.list(TokenStream::qualifiedName);
                return new SessionCommand.SetConstraints(
                        names, in.expectOneOf("deferred", "immediate").equals("deferred"));
            }
            if (in.accept("transaction")) {
                return in.accept("snapshot")
                        ? new TransactionControl.SetSnapshot(in.string())
                        : new TransactionControl.SetTransaction(TransactionParser.modes(in, true), false);
            }
            if (in.accept("session", "characteristics")) {
                in.expect("as", "transaction");
                return new TransactionControl.SetTransaction(TransactionParser.modes(in, true), true);
            }
        }
        return setting(in, local);
    }

    /** Whether the word here is a setting's name, even if it is also a keyword of SET. */
    private static boolean atSettingName(TokenStream in) {
        Token next = in.peek(1);
        return next.is("=") || next.is("to") || next.is(".") || next.is("from");
    }

    /** What follows SET and its scope. */
    static SessionCommand setting(TokenStream in, boolean local) {
        SetVariable special = atSettingName(in) ? null : specialSetting(in, local);
        if (special != null) {
            return special;
        }
        String name = String.join(".", in.dottedName());
        if (in.acceptPhrase("from", "current")) {
            return new SessionCommand.SetFromCurrent(name, local);
        }
        in.expectOneOf("=", "to");
        return new SetVariable(name, in.accept("default") ? List.of() : in.list(SessionParser::value), local);
    }

    private static @Nullable SetVariable specialSetting(TokenStream in, boolean local) {
        if (in.acceptPhrase("time", "zone")) {
            return new SetVariable(
                    "timezone", in.accept("default") || in.accept("local") ? List.of() : zone(in), local);
        }
        if (in.acceptPhrase("session", "authorization")) {
            return new SetVariable("session_authorization", in.accept("default") ? List.of() : word(in), local);
        }
        if (in.accept("names")) {
            boolean reset = in.accept("default") || !in.peek().isString();
            return new SetVariable("client_encoding", reset ? List.of() : word(in), local);
        }
        if (in.accept("schema")) {
            return new SetVariable("search_path", List.of(PrimaryParser.string(in)), local);
        }
        if (in.accept("role")) {
            return new SetVariable("role", word(in), local);
        }
        if (in.acceptPhrase("xml", "option")) {
            return new SetVariable("xmloption", word(in), local);
        }
        in.refuse("catalog", "changing the current database");
        return null;
    }

    private static List<Literal> zone(TokenStream in) {
        int position = in.position();
        if (!in.at("interval")) {
            return List.of(value(in));
        }
        Expression.Cast interval = PrimaryParser.typedLiteral(in);
        String text = ((Literal) interval.operand()).text();
        // A bare number counts in the interval's field, which can only be the hour here.
        boolean hours = !interval.type().modifiers().isEmpty() && text.indexOf(':') < 0 && text.indexOf(' ') < 0;
        String spelled = "INTERVAL '" + text + (hours ? " hours'" : "'");
        return List.of(new Literal(Literal.Kind.STRING, spelled, position));
    }

    private static List<Literal> word(TokenStream in) {
        int position = in.position();
        return List.of(new Literal(Literal.Kind.STRING, in.wordOrString(), position));
    }

    /** A number, a string or a word, as settings and options take. */
    static Literal value(TokenStream in) {
        if (in.at("true") || in.at("false") || in.at("on")) {
            Token word = in.next();
            return new Literal(Literal.Kind.STRING, word.value(), word.position());
        }
        return in.peek().isLabel() || in.peek().isString() ? word(in).getFirst() : PrimaryParser.signedNumber(in);
    }

    static SessionCommand reset(TokenStream in) {
        in.expect("reset");
        return new SessionCommand.Reset(settingOrAll(in));
    }

    static SessionCommand show(TokenStream in) {
        in.expect("show");
        return new SessionCommand.Show(settingOrAll(in));
    }

    private static @Nullable String settingOrAll(TokenStream in) {
        if (in.accept("time", "zone")) {
            return "timezone";
        }
        if (in.accept("session", "authorization")) {
            return "session_authorization";
        }
        if (in.accept("transaction", "isolation")) {
            in.expect("level");
            return "transaction_isolation";
        }
        return in.accept("all") ? null : String.join(".", in.dottedName());
    }

    static SessionCommand discard(TokenStream in) {
        in.expect("discard");
        return new Discard(
                switch (in.expectOneOf("all", "plans", "sequences", "temp", "temporary")) {
                    case "all" -> Discard.Target.ALL;
                    case "plans" -> Discard.Target.PLANS;
                    case "sequences" -> Discard.Target.SEQUENCES;
                    default -> Discard.Target.TEMP;
                });
    }

    static Statement prepare(TokenStream in) {
        in.expect("prepare");
        if (in.peek(1).isString() && in.accept("transaction")) {
            return new TransactionControl.PrepareTransaction(in.string());
        }
        String name = in.name();
        List<TypeName> types = in.at("(") ? in.parenthesized(TypeParser::typeName) : List.of();
        in.expect("as");
        return new SessionCommand.Prepare(name, types, StatementParser.preparable(in, true));
    }

    static SessionCommand execute(TokenStream in) {
        in.expect("execute");
        String name = in.name();
        return new SessionCommand.Execute(
                name, in.at("(") ? in.parenthesized(ExpressionParser::expression) : List.of());
    }

    static SessionCommand deallocate(TokenStream in) {
        in.expect("deallocate");
        if (in.peek(1).isLabel()) {
            in.accept("prepare");
        }
        return new SessionCommand.Deallocate(in.accept("all") ? null : in.name());
    }

    static SessionCommand channelCommand(TokenStream in) {
        return switch (in.expectOneOf("listen", "unlisten", "notify")) {
            case "listen" -> new SessionCommand.Listen(in.name());
            case "unlisten" -> new SessionCommand.Unlisten(in.accept("*") ? null : in.name());
            default -> new SessionCommand.Notify(in.name(), in.accept(",") ? in.string() : "");
        };
    }
}
