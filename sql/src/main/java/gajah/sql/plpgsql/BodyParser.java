package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses a body in PL/pgSQL. */
final class BodyParser {
    private final @Nullable UserRoutine routine;
    private final TokenStream in;
    private final BodyBuilder builder;
    private final Places places;
    private final Nesting nesting;
    private final FragmentReader sql;
    private final DeclarationParser declarations;
    private final ReportParser reports;
    private final CursorParser cursors;
    private final LoopParser loops;
    private final Body.Conflicts defaultConflicts;
    private final boolean defaultPrintsParameters;

    private BodyParser(
            Context context,
            @Nullable UserRoutine routine,
            String source,
            Type triggerRow,
            @Nullable ExtraChecks checks) {

        this.routine = routine;
        String signature = routine == null
                ? "inline_code_block"
                : Keywords.quoteIdentifier(routine.name()) + routine.describeParameters();
        in = new TokenStream(context.conforming(source));
        builder = new BodyBuilder(routine, true, "PL/pgSQL function " + signature, triggerRow);
        builder.checks = checks;
        places = new Places(source, in, builder);
        nesting = new Nesting(in, builder);
        sql = new FragmentReader(in, builder);
        cursors = new CursorParser(in, builder, sql);
        declarations = new DeclarationParser(context, in, builder, sql, cursors);
        reports = new ReportParser(in, sql);
        loops = new LoopParser(in, builder, places, nesting, sql, cursors, this::statements);
        defaultPrintsParameters = List.of("on", "true")
                .contains(Objects.requireNonNullElse(context.settings().find("plpgsql.print_strict_params"), ""));
        defaultConflicts =
                switch (Objects.requireNonNullElse(context.settings().find("plpgsql.variable_conflict"), "")) {
                    case "use_variable" -> Body.Conflicts.USE_VARIABLE;
                    case "use_column" -> Body.Conflicts.USE_COLUMN;
                    default -> Body.Conflicts.ERROR;
                };
    }

    /**
     * The routine is null for a DO block. In a trigger function, NEW and OLD have the given type. The checks apply when
     * a body is first defined.
     */
    static Body parse(
            Context context,
            @Nullable UserRoutine routine,
            String source,
            Type triggerRow,
            @Nullable ExtraChecks checks) {
        try {
            return new BodyParser(context, routine, source, triggerRow, checks).body();
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, source);
        } catch (StackOverflowError smallStack) {
            throw TokenStream.tooDeep();
        }
    }

    private Body body() {
        Body.Conflicts conflicts = defaultConflicts;
        builder.printsParameters = defaultPrintsParameters;
        while (in.accept("#")) {
            if (in.accept("print_strict_params")) {
                builder.printsParameters = in.expectOneOf("on", "off").equals("on");
                continue;
            }
            if (!in.accept("variable_conflict")) {
                throw in.unsupported("the PL/pgSQL option " + in.peek().value());
            }
            conflicts = Body.Conflicts.valueOf(
                    in.expectOneOf("error", "use_variable", "use_column").toUpperCase(Locale.ROOT));
        }
        Instruction root = block(label());
        in.accept(";");
        if (!in.atEnd()) {
            throw in.syntaxError();
        }
        return builder.build(root, builder.returnsValue() && !returnsSet(), conflicts);
    }

    private boolean returnsSet() {
        return routine != null && routine.returnsSet();
    }

    private @Nullable String label() {
        if (!in.accept("<<")) {
            return null;
        }
        String name = in.label();
        in.expect(">>");
        return name;
    }

    private Instruction block(@Nullable String name) {
        Namespace outer = nesting.openBlock(name);
        List<Instruction.Declaration> declared = new ArrayList<>();
        while (in.accept("declare")) {
            while (!in.at("begin") && !in.at("declare")) {
                int place = builder.place(
                        "line " + places.line() + " during statement block local variable initialization", null);
                Instruction.Declaration declaration = declarations.declaration(place);
                if (declaration != null) {
                    declared.add(declaration);
                }
            }
        }
        in.expect("begin");
        List<Instruction> body = statements();
        Instruction.Handlers handlers = in.accept("exception") ? handlers() : null;
        in.expect("end");
        return new Instruction.Block(nesting.close(outer), List.copyOf(declared), body, handlers);
    }

    private Instruction.Handlers handlers() {
        Variable sqlstate = new Variable("sqlstate", builder.slot(), new SizedType(Types.TEXT), true, false);
        Variable sqlerrm = new Variable("sqlerrm", builder.slot(), new SizedType(Types.TEXT), true, false);
        builder.names = builder.names.with("sqlstate", sqlstate).with("sqlerrm", sqlerrm);
        List<Instruction.Handler> handlers = new ArrayList<>();
        do {
            in.expect("when");
            boolean others = false;
            List<String> codes = new ArrayList<>();
            do {
                if (in.accept("others")) {
                    others = true;
                } else {
                    codes.addAll(Conditions.codes(reports.condition()));
                }
            } while (in.accept("or"));
            in.expect("then");
            handlers.add(new Instruction.Handler(others, List.copyOf(codes), statements()));
        } while (in.at("when"));
        return new Instruction.Handlers(sqlstate, sqlerrm, List.copyOf(handlers));
    }

    private List<Instruction> statements() {
        int depth = in.enter();
        List<Instruction> statements = new ArrayList<>();
        while (!atEndOfStatements()) {
            if (!in.accept("null")) {
                statements.add(statement());
            }
            in.expect(";");
        }
        in.leave(depth);
        return List.copyOf(statements);
    }

    private boolean atEndOfStatements() {
        return switch (in.peek().symbol()) {
            case "end", "else", "when" -> true;
            case "exception", "elsif", "elseif" -> !atAssignment();
            default -> in.atEnd();
        };
    }

    private boolean atAssignment() {
        Token next = sql.afterName();
        boolean named = in.peek().isLabel() || in.peek().kind() == Token.Kind.PARAMETER;
        return named && (next.is(":=") || next.is("=") || next.is("["));
    }

    private Instruction statement() {
        if (atAssignment()) {
            return sql.assignment(places.at("assignment"));
        }
        String label = label();
        Instruction labelled = switch (in.peek().symbol()) {
            case "declare", "begin" -> block(label);
            case "loop", "while" -> loops.loop(label);
            case "for" -> loops.forLoop(label);
            case "foreach" -> loops.forEach(label);
            default -> null;
        };
        if (labelled != null) {
            return labelled;
        }
        if (label != null) {
            throw in.syntaxError();
        }
        return switch (in.peek().symbol()) {
            case "if" -> conditional();
            case "case" -> choice();
            case "exit", "continue" -> jump();
            case "return" -> returnStatement();
            case "raise" -> reports.raise(places.at("RAISE"));
            case "get" ->
                reports.diagnostics(
                        places.at(in.peek(1).is("stacked") ? "GET STACKED DIAGNOSTICS" : "GET DIAGNOSTICS"));
            case "assert" -> assertion();
            case "execute" -> execute();
            case "perform" -> {
                int atLine = places.line();
                Fragment query = sql.perform();
                yield new Instruction.Perform(places.at(atLine, "PERFORM", query.text()), query);
            }
            case "open" -> cursors.open(places.at("OPEN"));
            case "fetch", "move" -> cursors.fetch(places.at(in.at("move") ? "MOVE" : "FETCH"));
            case "close" -> cursors.close(places.at("CLOSE"));
            case "commit", "rollback" -> endTransaction();
            case "call", "do" -> invocation();
            default -> embedded();
        };
    }

    private Instruction endTransaction() {
        boolean commit = in.at("commit");
        int place = places.at(commit ? "COMMIT" : "ROLLBACK");
        in.next();
        boolean chain = false;
        if (in.accept("and")) {
            chain = !in.accept("no");
            in.expect("chain");
        }
        return new Instruction.EndTransaction(place, commit, chain);
    }

    private Instruction invocation() {
        int atLine = places.line();
        String what = in.at("call") ? "CALL" : "DO";
        Fragment statement = sql.query(";");
        List<Namespace.@Nullable Reference> targets = new ArrayList<>();
        if (statement.statement() instanceof Utility.Call call) {
            for (Expression argument : call.call().arguments()) {
                Expression value = argument instanceof Expression.NamedArgument named ? named.value() : argument;
                List<String> name = value instanceof Expression.ColumnReference reference
                        ? reference.names()
                        : value instanceof Expression.Parameter parameter
                                ? List.of("$" + parameter.number())
                                : List.of("?");
                targets.add(builder.names.find(name));
            }
        }
        return new Instruction.Invoke(places.at(atLine, what, statement.text()), statement, targets);
    }

    private Instruction embedded() {
        if (in.peek().kind() != Token.Kind.WORD) {
            throw in.syntaxError();
        }
        int atLine = places.line();

        FragmentReader.Embedded statement = sql.statement();
        Fragment fragment = statement.fragment();
        return new Instruction.Run(
                places.at(atLine, "SQL statement", fragment.text()),
                new Instruction.StaticSql(fragment),
                statement.into());
    }

    private Instruction conditional() {
        int place = places.at("IF");
        List<Instruction.Branch> branches = new ArrayList<>();
        do {
            in.next();
            Fragment condition = sql.expression("then");
            in.next();
            branches.add(new Instruction.Branch(condition, statements()));
        } while (in.at("elsif") || in.at("elseif"));
        List<Instruction> otherwise = in.accept("else") ? statements() : List.of();
        in.expect("end", "if");
        return new Instruction.If(place, List.copyOf(branches), otherwise);
    }

    private Instruction choice() {
        int place = places.at("CASE");
        in.next();
        Fragment operand = in.at("when") ? null : sql.expression("when");
        List<Fragment> parts = new ArrayList<>();
        List<Expression.Case.When> whens = new ArrayList<>();
        List<Instruction.Branch> searched = new ArrayList<>();
        List<List<Instruction>> bodies = new ArrayList<>();
        do {
            in.expect("when");
            Expression number =
                    new Expression.Literal(Expression.Literal.Kind.INTEGER, Integer.toString(bodies.size()), 0);
            do {
                parts.add(operand == null ? sql.expression("then") : sql.expression("then", ","));
                whens.add(new Expression.Case.When(parts.getLast().asOperand(), number, 0));
            } while (in.accept(","));
            in.next();
            bodies.add(statements());
            searched.add(new Instruction.Branch(parts.getLast(), bodies.getLast()));
        } while (in.at("when"));
        List<Instruction> otherwise = in.accept("else") ? statements() : List.of(new Instruction.CaseNotFound(place));
        in.expect("end", "case");
        if (operand == null) {
            return new Instruction.If(place, List.copyOf(searched), otherwise);
        }

        Expression selector = new Expression.Case(operand.asOperand(), List.copyOf(whens), null, 0);
        return new Instruction.Choose(
                place, Fragment.combined(selector, builder.names), List.copyOf(bodies), otherwise);
    }

    private Instruction execute() {
        int place = places.at("EXECUTE");
        in.next();
        Fragment text = sql.expression(";", "into", "using");
        Into into = in.accept("into") ? sql.into() : null;
        List<Fragment> parameters = sql.using(";");
        if (into == null && in.accept("into")) {
            into = sql.into();
        }
        return new Instruction.Run(place, new Instruction.DynamicSql(text, parameters), into);
    }

    private Instruction jump() {
        boolean goesOn = in.at("continue");
        int place = places.at(goesOn ? "CONTINUE" : "EXIT");
        int position = in.next().position();
        Token name = in.peek().isLabel() && !in.at("when") ? in.next() : null;
        int target = nesting.target(name, goesOn, position);
        return new Instruction.Jump(place, target, goesOn, in.accept("when") ? sql.expression(";") : null);
    }

    private Instruction returnStatement() {
        String what = in.peek(1).is("next") ? "RETURN NEXT" : in.peek(1).is("query") ? "RETURN QUERY" : "RETURN";
        int place = places.at(what);
        int position = in.next().position();
        if (what.equals("RETURN")) {
            return new Instruction.Return(place, returnedValue(what, builder.returnsValue() && !returnsSet()));
        }
        if (!returnsSet()) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "cannot use " + what + " in a non-SETOF function")
                    .at(position);
        }
        return in.next().is("next")
                ? new Instruction.ReturnNext(place, returnedValue(what, builder.returnsValue()))
                : new Instruction.ReturnQuery(place, sql.rows(";"));
    }

    private @Nullable Fragment returnedValue(String what, boolean required) {
        if (required) {
            return sql.expression(";");
        }
        if (in.at(";")) {
            return null;
        }
        boolean procedure = routine != null && routine.kind() == Routine.Kind.PROCEDURE;
        String where;
        if (procedure) {
            where = "a procedure";
        } else if (returnsSet() && what.equals("RETURN")) {
            where = "function returning set";
        } else {
            where = builder.outputs().isEmpty() ? "function returning void" : "function with OUT parameters";
        }
        throw new DatabaseException(
                        procedure ? SqlState.SYNTAX_ERROR : SqlState.DATATYPE_MISMATCH,
                        what + " cannot have a parameter in " + where)
                .at(in.position());
    }

    private Instruction assertion() {
        int place = places.at("ASSERT");
        in.next();
        Fragment condition = sql.expression(";", ",");
        return new Instruction.Assert(place, condition, in.accept(",") ? sql.expression(";") : null);
    }
}
