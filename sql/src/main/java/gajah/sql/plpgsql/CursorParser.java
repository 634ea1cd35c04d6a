package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.SessionCommand.Fetch;
import gajah.sql.syntax.tree.SessionCommand.Fetch.Direction;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cursor declarations, OPEN, FETCH, MOVE and CLOSE. */
final class CursorParser {
    /** The query that a cursor variable is bound to. */
    private record Bound(@Nullable Boolean scroll, List<Variable> parameters, Fragment query) {}

    private final TokenStream in;
    private final BodyBuilder builder;
    private final FragmentReader sql;
    private final Map<Variable, Bound> bound = new HashMap<>();

    CursorParser(TokenStream in, BodyBuilder builder, FragmentReader sql) {
        this.in = in;
        this.builder = builder;
        this.sql = sql;
    }

    boolean atDeclaration() {
        return in.at("cursor") || in.at("scroll") || in.at("no", "scroll");
    }

    /** What follows the cursor's name, up to the semicolon. */
    Variable declaration(String name, Function<String, SizedType> typeReader) {
        Boolean scroll = scroll();
        in.expect("cursor");
        Namespace outer = builder.names;
        builder.names = outer.level(name);
        List<Variable> parameters = new ArrayList<>();
        if (in.accept("(")) {
            do {
                String parameter = in.label();
                parameters.add(new Variable(parameter, builder.slot(), typeReader.apply(parameter), false, false));
                builder.declare(parameter, parameters.getLast());
            } while (in.accept(","));
            in.expect(")");
        }
        in.expectOneOf("for", "is");
        Variable cursor = builder.variable(name, Types.REFCURSOR);
        bound.put(cursor, new Bound(scroll, parameters, sql.query(";")));
        builder.names = outer;
        return cursor;
    }

    private @Nullable Boolean scroll() {
        return in.at("scroll") || in.at("no", "scroll")
                ? Boolean.valueOf(!in.accept("no", "scroll") && in.accept("scroll"))
                : null;
    }

    boolean isCursor(Token name) {
        return name.isLabel() && isCursor(builder.names.find(List.of(name.value())));
    }

    private boolean atCursor() {
        return isCursor(builder.names.find(sql.nameAhead()));
    }

    private static boolean isCursor(Namespace.@Nullable Reference found) {
        return found != null && found.field() == null && found.variable().type().type() == Types.REFCURSOR;
    }

    Variable cursor() {
        Token name = in.peek();
        boolean isCursor = atCursor();
        Variable variable = sql.reference().variable();
        if (!isCursor) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "variable \"" + variable.name() + "\" must be of type cursor or refcursor")
                    .at(name.position());
        }
        return variable;
    }

    Instruction open(int place) {
        in.next();
        Variable cursor = cursor();
        if (bound.containsKey(cursor)) {
            List<Instruction> steps = arguments(place, cursor);
            steps.add(new Instruction.Open(place, opening(cursor), query(cursor)));
            return Instruction.Block.of(steps);
        }
        Boolean scroll = scroll();
        in.expect("for");
        return new Instruction.Open(place, new Instruction.Opening(cursor, scroll), sql.rows(";"));
    }

    Instruction.Opening opening(Variable cursor) {
        return new Instruction.Opening(cursor, boundQuery(cursor).scroll());
    }

    Instruction.Sql query(Variable cursor) {
        return new Instruction.StaticSql(boundQuery(cursor).query());
    }

    private Bound boundQuery(Variable cursor) {
        Bound query = bound.get(cursor);
        if (query == null) {
            throw TokenStream.invalid("cursor FOR loop must use a bound cursor variable", in.position());
        }
        return query;
    }

    /** Reads a bound cursor's arguments, as assignments to its parameters. */
    List<Instruction> arguments(int place, Variable cursor) {
        List<Variable> parameters = boundQuery(cursor).parameters();
        String name = "cursor \"" + cursor.name() + '"';
        if (parameters.isEmpty() == in.at("(")) {
            throw TokenStream.invalid(
                    name + (parameters.isEmpty() ? " has no arguments" : " has arguments"), in.position());
        }
        List<Instruction> assignments = new ArrayList<>();
        Set<Variable> given = new HashSet<>();
        for (Variable positional : parameters) {
            if (in.at(")")) {
                throw TokenStream.invalid("not enough arguments for " + name, in.position());
            }
            in.next();
            int position = in.position();
            Variable parameter = in.peek(1).is(":=") || in.peek(1).is("=>") ? named(parameters, name) : positional;
            if (!given.add(parameter)) {
                throw TokenStream.invalid(
                        "value for parameter \"" + parameter.name() + "\" of " + name + " specified more than once",
                        position);
            }
            assignments.add(new Instruction.Assign(place, parameter, List.of(), sql.expression(")", ",")));
        }
        if (!parameters.isEmpty() && !in.accept(")")) {
            throw TokenStream.invalid("too many arguments for " + name, in.position());
        }
        return assignments;
    }

    private Variable named(List<Variable> parameters, String cursor) {
        Token name = in.next();
        in.next();
        for (Variable parameter : parameters) {
            if (parameter.name().equals(name.value())) {
                return parameter;
            }
        }
        throw TokenStream.invalid(cursor + " has no argument named \"" + name.value() + '"', name.position());
    }

    Instruction fetch(int place) {
        Token verb = in.next();
        String word = atCursor() ? "" : in.peek().symbol();
        Direction direction = Direction.of(word);
        if (direction != Direction.FORWARD || word.equals("next") || word.equals("forward")) {
            in.next();
        }
        boolean all = in.accept("all");
        Fragment count = all
                        || in.at("from")
                        || in.at("in")
                        || sql.afterName().is("into")
                        || sql.afterName().is(";")
                ? null
                : sql.expression("from", "in");
        if (!in.accept("from")) {
            in.accept("in");
        }
        Variable cursor = cursor();
        Instruction.Into into = null;
        if (verb.is("fetch")) {
            in.expect("into");
            into = new Instruction.Into(sql.targets(), Instruction.Into.Mode.PLAIN);
            if (all || (count != null && (direction == Direction.FORWARD || direction == Direction.BACKWARD))) {
                throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED, "FETCH statement cannot return multiple rows")
                        .at(verb.position());
            }
        }
        return new Instruction.FetchRow(
                place, cursor, direction, all ? Fetch.ALL : word.equals("last") ? -1 : 1, count, into);
    }

    Instruction close(int place) {
        in.next();
        return new Instruction.Close(place, cursor());
    }
}
