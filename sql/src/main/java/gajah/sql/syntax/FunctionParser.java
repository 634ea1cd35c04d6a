package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Definition.FunctionParameter;
import gajah.sql.syntax.tree.Definition.FunctionParameter.Mode;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CREATE FUNCTION and CREATE PROCEDURE. An instance gathers the clauses of one statement. */
final class FunctionParser {
    private final TokenStream in;
    private final List<Option> options = new ArrayList<>();
    private final List<SessionCommand> settings = new ArrayList<>();
    private @Nullable String language;
    private @Nullable String body;

    private FunctionParser(TokenStream in) {
        this.in = in;
    }

    static Definition create(TokenStream in, boolean orReplace) {
        boolean procedure = in.next().is("procedure");
        QualifiedName name = CallParser.functionName(in);
        List<FunctionParameter> parameters = new ArrayList<>(in.parenthesizedOrEmpty(FunctionParser::parameter));
        TypeName returns = null;
        if (!procedure && !in.at("returns", "null") && in.accept("returns")) {
            returns = in.accept("table") ? resultTable(in, parameters) : TypeParser.parameterType(in);
        }
        FunctionParser clauses = new FunctionParser(in);
        while (!in.atStatementEnd() && !in.at("return") && !in.at("begin")) {
            if (procedure && in.at("window")) {
                throw badDefinition("invalid attribute in procedure definition").at(in.position());
            }
            clauses.clause();
        }
        boolean standard = !in.atStatementEnd();
        if (standard) {
            clauses.standardBody();
        }
        if (clauses.language == null || clauses.body == null) {
            throw badDefinition(clauses.language == null ? "no language specified" : "no function body specified");
        }
        if (!standard && clauses.language.equals("sql") && StandardBody.isIn(clauses.body)) {
            throw TokenStream.invalid("RETURN and BEGIN ATOMIC cannot stand in a quoted SQL function body", 0);
        }
        return new Definition.CreateFunction(
                name,
                orReplace,
                procedure,
                List.copyOf(parameters),
                returns,
                clauses.language,
                clauses.body,
                standard,
                List.copyOf(clauses.options),
                List.copyOf(clauses.settings));
    }

    static Definition alter(TokenStream in, Definition.ObjectKind kind) {
        Definition.Signature function =
                kind == Definition.ObjectKind.AGGREGATE ? UserObjectParser.aggregateSignature(in) : signature(in);
        AlterAction action = AlterParser.objectAction(in);
        FunctionParser clauses = new FunctionParser(in);
        if (action == null) {
            do {
                if (in.at("as") || in.at("language")) {
                    throw in.syntaxError();
                }
                clauses.clause();
            } while (!in.atStatementEnd() && !in.accept("restrict"));
        }
        return new Definition.AlterFunction(
                kind, function, action, List.copyOf(clauses.options), List.copyOf(clauses.settings));
    }

    static Definition.Signature signature(TokenStream in) {
        QualifiedName name = in.peek().isName() ? in.qualifiedName() : CallParser.functionName(in);
        return new Definition.Signature(name, in.at("(") ? in.parenthesizedOrEmpty(FunctionParser::parameter) : null);
    }

    static FunctionParameter parameter(TokenStream in) {
        int position = in.position();
        Mode mode = mode(in);
        String name = null;
        Token next = in.peek(1);
        boolean named = next.isNonReservedWord() || next.is("in") || next.is("variadic");
        if (in.peek().isTypeOrFunctionName() && named && !in.at("double", "precision")) {
            name = in.label();
            mode = mode == null ? mode(in) : mode;
        }
        TypeName type = TypeParser.parameterType(in);
        SourceExpression defaultValue = in.accept("default") || in.accept("=") ? ExpressionParser.withSource(in) : null;
        return new FunctionParameter(name, mode == null ? Mode.IN : mode, mode != null, type, defaultValue, position);
    }

    private static @Nullable Mode mode(TokenStream in) {
        if (in.accept("in", "out") || in.accept("inout")) {
            return Mode.INOUT;
        }
        return in.accept("in") ? Mode.IN : in.accept("out") ? Mode.OUT : in.accept("variadic") ? Mode.VARIADIC : null;
    }

    private static TypeName resultTable(TokenStream in, List<FunctionParameter> parameters) {
        int position = in.position();
        for (FunctionParameter parameter : parameters) {
            if (parameter.mode() == Mode.OUT || parameter.mode() == Mode.INOUT) {
                throw TokenStream.invalid(
                        "OUT and INOUT arguments aren't allowed in TABLE functions", parameter.position());
            }
        }
        List<FunctionParameter> columns = in.parenthesized(FunctionParser::resultColumn);
        parameters.addAll(columns);
        TypeName row = columns.size() == 1 ? columns.getFirst().type() : TypeName.system("record", position);
        return new TypeName(row.name(), row.modifiers(), row.arrayDimensions(), true, row.columnReference());
    }

    private static FunctionParameter resultColumn(TokenStream in) {
        int position = in.position();
        String name = in.take(in.peek().isTypeOrFunctionName());
        return new FunctionParameter(name, Mode.TABLE, true, TypeParser.parameterType(in), null, position);
    }

    private void clause() {
        int position = in.position();
        in.refuse("window", "a user-defined window function");
        in.refuse("transform", "TRANSFORM");
        in.refuse("support", "a planner support function");
        if ((in.at("as") && body != null) || (in.at("language") && language != null)) {
            throw OptionParser.redundant(position);
        }
        if (in.accept("as")) {
            body = in.string();
            if (in.at(",") && language != null && !language.equals("c")) {
                throw badDefinition("only one AS item needed for language \"" + language + "\"");
            }
            in.refuse(",", "a function in a shared library");
        } else if (in.accept("language")) {
            language = in.wordOrString();
        } else if (in.accept("set")) {
            settings.add(SessionParser.setting(in, false));
        } else if (in.at("reset")) {
            settings.add(SessionParser.reset(in));
        } else {
            OptionParser.addOnce(options, option(position));
        }
    }

    private Option option(int position) {
        if (in.acceptPhrase("called", "on", "null", "input")) {
            return new Option("strict", "false", position);
        }
        if (in.acceptPhrase("returns", "null", "on", "null", "input") || in.accept("strict")) {
            return new Option("strict", "true", position);
        }
        if (in.acceptPhrase("external", "security") || in.accept("security")) {
            boolean definer = in.expectOneOf("definer", "invoker").equals("definer");
            return new Option("security_definer", Boolean.toString(definer), position);
        }
        if (in.acceptPhrase("not", "leakproof")) {
            return new Option("leakproof", "false", position);
        }
        String word = in.expectOneOf("immutable", "stable", "volatile", "leakproof", "cost", "rows", "parallel");
        return switch (word) {
            case "leakproof" -> new Option(word, "true", position);
            case "cost", "rows" ->
                new Option(word, PrimaryParser.signedNumber(in).text(), position);
            case "parallel" -> new Option(word, in.name(), position);
            default -> new Option("volatility", word, position);
        };
    }

    /** RETURN or BEGIN ATOMIC, which is kept as text. */
    private void standardBody() {
        if (body != null) {
            throw badDefinition("duplicate function body specified");
        }
        if (language != null && !language.equals("sql")) {
            throw badDefinition("inline SQL function body only valid for language SQL");
        }
        language = "sql";
        Token first = in.peek();
        StandardBody parsed = StandardBody.read(in);
        body = parsed.atomic()
                ? parsed.statements().stream()
                        .map(statement -> statement.text() + ";\n")
                        .collect(Collectors.joining("", "BEGIN ATOMIC\n", "END"))
                : in.textFrom(first);
    }

    private static DatabaseException badDefinition(String message) {
        return new DatabaseException(SqlState.INVALID_FUNCTION_DEFINITION, message);
    }
}
