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
    /** A block or a loop that is open at the point being parsed. */
    private record Enclosing(@Nullable String name, int label, boolean loop) {}

    private final String source;
    private final @Nullable UserRoutine routine;
    private final TokenStream in;
    private final BodyBuilder builder;
    private final FragmentReader sql;
    private final DeclarationParser declarations;
    private final ReportParser reports;
    private final CursorParser cursors;
    private final List<Enclosing> enclosing = new ArrayList<>();
    private final Body.Conflicts defaultConflicts;
    private final boolean defaultPrintsParameters;
    private int line = 1;
    private int linesCountedTo;

    private BodyParser(
            Context context,
            @Nullable UserRoutine routine,
            String source,
            Type triggerRow,
            @Nullable ExtraChecks checks) {
        this.source = source;
        this.routine = routine;
        String signature = routine == null
                ? "inline_code_block"
                : Keywords.quoteIdentifier(routine.name()) + routine.describeParameters();
        in = new TokenStream(context.conforming(source));
        builder = new BodyBuilder(routine, true, "PL/pgSQL function " + signature, triggerRow);
        builder.checks = checks;
        sql = new FragmentReader(in, builder);
        cursors = new CursorParser(in, builder, sql);
        declarations = new DeclarationParser(context, in, builder, sql, cursors);
        reports = new ReportParser(in, sql);
        defaultPrintsParameters = List.of("on", "true")
                .contains(Objects.requireNonNullElse(context.settings().find("plpgsql.print_strict_params"), ""));
        defaultConflicts =
                switch (Objects.requireNonNullElse(context.settings().find("plpgsql.variable_conflict"), "")) {
                    case "use_variable" -> Body.Conflicts.USE_VARIABLE;
                    case "use_column" -> Body.Conflicts.USE_COLUMN;
                    default -> Body.Conflicts.ERROR;
                };
    }

    /** The routine is null for a DO block. In a trigger function, NEW and OLD have the given type. The checks apply when a body is first defined. */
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

    /** The line of the current token. */
    private int line() {
        for (; linesCountedTo < in.peek().start(); linesCountedTo++) {
            line += source.charAt(linesCountedTo) == '\n' ? 1 : 0;
        }
        return line;
    }

    private int place(String what) {
        return place(line(), what, null);
    }

    private int place(int atLine, String what, @Nullable String statement) {
        return builder.place("line " + atLine + " at " + what, statement);
    }

    private @Nullable String label() {
        if (!in.accept("<<")) {
            return null;
        }
        String name = in.label();
        in.expect(">>");
        return name;
    }

    /** Opens a level of names. The result goes to {@link #close}. */
    private Namespace open(@Nullable String name, boolean loop) {
        Namespace outer = builder.names;
        builder.names = outer.level(name);
        enclosing.add(new Enclosing(name, loop || name != null ? builder.label() : Instruction.NO_LABEL, loop));
        return outer;
    }

    /** Reads the label after END, and returns the number of the block or loop that it ends. */
    private int close(Namespace outer) {
        Enclosing closed = enclosing.removeLast();
        builder.names = outer;
        Token end = in.peek();
        if (end.isLabel() && !in.next().value().equals(closed.name())) {
            throw TokenStream.invalid(
                    "end label \"" + end.value()
                            + (closed.name() == null
                                    ? "\" specified for unlabeled block"
                                    : "\" differs from block's label \"" + closed.name() + '"'),
                    end.position());
        }
        return closed.label();
    }

    private Instruction block(@Nullable String name) {
        Namespace outer = open(name, false);
        List<Instruction.Declaration> declared = new ArrayList<>();
        while (in.accept("declare")) {
            while (!in.at("begin") && !in.at("declare")) {
                int place =
                        builder.place("line " + line() + " during statement block local variable initialization", null);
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
        return new Instruction.Block(close(outer), List.copyOf(declared), body, handlers);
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
            return sql.assignment(place("assignment"));
        }
        String label = label();
        Instruction labelled = switch (in.peek().symbol()) {
            case "declare", "begin" -> block(label);
            case "loop", "while" -> loop(label);
            case "for" -> forLoop(label);
            case "foreach" -> forEach(label);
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
            case "raise" -> reports.raise(place("RAISE"));
            case "get" ->
                reports.diagnostics(place(in.peek(1).is("stacked") ? "GET STACKED DIAGNOSTICS" : "GET DIAGNOSTICS"));
            case "assert" -> assertion();
            case "execute" -> execute();
            case "perform" -> {
                int atLine = line();
                Fragment query = sql.perform();
                yield new Instruction.Perform(place(atLine, "PERFORM", query.text()), query);
            }
            case "open" -> cursors.open(place("OPEN"));
            case "fetch", "move" -> cursors.fetch(place(in.at("move") ? "MOVE" : "FETCH"));
            case "close" -> cursors.close(place("CLOSE"));
            case "commit", "rollback" -> endTransaction();
            case "call", "do" -> invocation();
            default -> embedded();
        };
    }

    private Instruction endTransaction() {
        boolean commit = in.at("commit");
        int place = place(commit ? "COMMIT" : "ROLLBACK");
        in.next();
        boolean chain = false;
        if (in.accept("and")) {
            chain = !in.accept("no");
            in.expect("chain");
        }
        return new Instruction.EndTransaction(place, commit, chain);
    }

    private Instruction invocation() {
        int atLine = line();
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
        return new Instruction.Invoke(place(atLine, what, statement.text()), statement, targets);
    }

    private Instruction embedded() {
        if (in.peek().kind() != Token.Kind.WORD) {
            throw in.syntaxError();
        }
        int atLine = line();

        FragmentReader.Embedded statement = sql.statement();
        Fragment fragment = statement.fragment();
        return new Instruction.Run(
                place(atLine, "SQL statement", fragment.text()), new Instruction.StaticSql(fragment), statement.into());
    }

    private Instruction conditional() {
        int place = place("IF");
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
        int place = place("CASE");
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

    private List<Instruction> loopBody() {
        in.expect("loop");
        List<Instruction> body = statements();
        in.expect("end", "loop");
        return body;
    }

    private Instruction loop(@Nullable String name) {
        int place = place(in.at("while") ? "WHILE" : "LOOP");
        Namespace outer = open(name, true);
        Fragment condition = in.accept("while") ? sql.expression("loop") : null;
        List<Instruction> body = loopBody();
        return new Instruction.Loop(place, close(outer), condition, body);
    }

    private Instruction forLoop(@Nullable String name) {
        int atLine = line();
        in.next();
        Namespace outer = open(name, true);
        if (atRange()) {
            return forRange(place(atLine, "FOR with integer loop variable", null), outer);
        }
        if (in.peek(1).is("in") && cursors.isCursor(in.peek(2))) {
            return forCursor(place(atLine, "FOR over cursor", null), outer);
        }
        if (builder.names.find(sql.nameAhead()) == null) {
            throw TokenStream.invalid(
                    "loop variable of loop over rows must be a record variable or list of scalar variables",
                    in.position());
        }
        Into into = new Into(sql.targets(), Into.Mode.PLAIN);
        in.expect("in");
        int place = place(atLine, in.at("execute") ? "FOR over EXECUTE statement" : "FOR over SELECT rows", null);
        Instruction.Sql rows = sql.rows("loop");
        List<Instruction> body = loopBody();
        return new Instruction.ForRows(place, close(outer), into, null, rows, body);
    }

    private Instruction forCursor(int place, Namespace outer) {
        Variable row = builder.variable(in.label(), Types.RECORD);
        in.next();
        Variable cursor = cursors.cursor();
        List<Instruction> steps = cursors.arguments(place, cursor);
        builder.names = builder.names.with(row.name(), row);
        List<Instruction> body = loopBody();
        Into into = new Into(List.of(new Namespace.Reference(row, null)), Into.Mode.PLAIN);
        steps.add(new Instruction.ForRows(
                place, close(outer), into, cursors.opening(cursor), cursors.query(cursor), body));
        return Instruction.Block.of(steps);
    }

    private boolean atRange() {
        for (int ahead = 0; ; ahead++) {
            Token token = in.peek(ahead);
            if (token.is("..") || token.is("loop") || token.is(";") || token.kind() == Token.Kind.END) {
                return token.is("..");
            }
        }
    }

    private Instruction forRange(int place, Namespace outer) {
        Variable counter = builder.variable(in.label(), Types.INT4);
        in.expect("in");
        boolean reverse = in.accept("reverse");
        Fragment from = sql.expression("..");
        in.next();
        Fragment to = sql.expression("loop", "by");
        Fragment step = in.accept("by") ? sql.expression("loop") : null;
        builder.names = builder.names.with(counter.name(), counter);
        List<Instruction> body = loopBody();
        return new Instruction.ForRange(place, close(outer), counter, reverse, from, to, step, body);
    }

    private Instruction forEach(@Nullable String name) {
        int place = place("FOREACH over array");
        in.next();
        Namespace outer = open(name, true);
        Into element = new Into(sql.targets(), Into.Mode.VALUES);
        int slice = in.accept("slice") ? in.integer() : 0;
        in.expect("in", "array");
        Fragment array = sql.expression("loop");
        List<Instruction> body = loopBody();
        return new Instruction.ForElements(place, close(outer), element, slice, array, body);
    }

    private Instruction execute() {
        int place = place("EXECUTE");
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
        int place = place(goesOn ? "CONTINUE" : "EXIT");
        int position = in.next().position();
        Token name = in.peek().isLabel() && !in.at("when") ? in.next() : null;
        for (Enclosing target : enclosing.reversed()) {
            if (name == null ? target.loop() : name.value().equals(target.name())) {
                if (name != null && goesOn && !target.loop()) {
                    throw TokenStream.invalid(
                            "block label \"" + name.value() + "\" cannot be used in CONTINUE", name.position());
                }
                return new Instruction.Jump(
                        place, target.label(), goesOn, in.accept("when") ? sql.expression(";") : null);
            }
        }
        if (name != null) {
            throw TokenStream.invalid(
                    "there is no label \"" + name.value() + "\" attached to any block or loop enclosing this statement",
                    name.position());
        }
        throw TokenStream.invalid(
                goesOn
                        ? "CONTINUE cannot be used outside a loop"
                        : "EXIT cannot be used outside a loop, unless it has a label",
                position);
    }

    private Instruction returnStatement() {
        String what = in.peek(1).is("next") ? "RETURN NEXT" : in.peek(1).is("query") ? "RETURN QUERY" : "RETURN";
        int place = place(what);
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
        int place = place("ASSERT");
        in.next();
        Fragment condition = sql.expression(";", ",");
        return new Instruction.Assert(place, condition, in.accept(",") ? sql.expression(";") : null);
    }
}
