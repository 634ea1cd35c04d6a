package gajah.sql.plpgsql;

import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.type.Types;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses LOOP, WHILE, FOREACH and each form of FOR. Each is given the label that came before it, if any. */
final class LoopParser {
    private final TokenStream in;
    private final BodyBuilder builder;
    private final Places places;
    private final Nesting nesting;
    private final FragmentReader sql;
    private final CursorParser cursors;
    private final Supplier<List<Instruction>> statements;

    LoopParser(
            TokenStream in,
            BodyBuilder builder,
            Places places,
            Nesting nesting,
            FragmentReader sql,
            CursorParser cursors,
            Supplier<List<Instruction>> statements) {
        this.in = in;
        this.builder = builder;
        this.places = places;
        this.nesting = nesting;
        this.sql = sql;
        this.cursors = cursors;
        this.statements = statements;
    }

    Instruction loop(@Nullable String name) {
        int place = places.at(in.at("while") ? "WHILE" : "LOOP");
        Namespace outer = nesting.openLoop(name);
        Fragment condition = in.accept("while") ? sql.expression("loop") : null;
        List<Instruction> body = loopBody();
        return new Instruction.Loop(place, nesting.close(outer), condition, body);
    }

    Instruction forLoop(@Nullable String name) {
        int atLine = places.line();
        in.next();
        Namespace outer = nesting.openLoop(name);
        if (atRange()) {
            return forRange(places.at(atLine, "FOR with integer loop variable", null), outer);
        }
        if (in.peek(1).is("in") && cursors.isCursor(in.peek(2))) {
            return forCursor(places.at(atLine, "FOR over cursor", null), outer);
        }
        if (builder.names.find(sql.nameAhead()) == null) {
            throw TokenStream.invalid(
                    "loop variable of loop over rows must be a record variable or list of scalar variables",
                    in.position());
        }
        Into into = new Into(sql.targets(), Into.Mode.PLAIN);
        in.expect("in");
        int place = places.at(atLine, in.at("execute") ? "FOR over EXECUTE statement" : "FOR over SELECT rows", null);
        Instruction.Sql rows = sql.rows("loop");
        List<Instruction> body = loopBody();
        return new Instruction.ForRows(place, nesting.close(outer), into, null, rows, body);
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
                place, nesting.close(outer), into, cursors.opening(cursor), cursors.query(cursor), body));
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
        return new Instruction.ForRange(place, nesting.close(outer), counter, reverse, from, to, step, body);
    }

    Instruction forEach(@Nullable String name) {
        int place = places.at("FOREACH over array");
        in.next();
        Namespace outer = nesting.openLoop(name);
        Into element = new Into(sql.targets(), Into.Mode.VALUES);
        int slice = in.accept("slice") ? in.integer() : 0;
        in.expect("in", "array");
        Fragment array = sql.expression("loop");
        List<Instruction> body = loopBody();
        return new Instruction.ForElements(place, nesting.close(outer), element, slice, array, body);
    }

    private List<Instruction> loopBody() {
        in.expect("loop");
        List<Instruction> body = statements.get();
        in.expect("end", "loop");
        return body;
    }
}
