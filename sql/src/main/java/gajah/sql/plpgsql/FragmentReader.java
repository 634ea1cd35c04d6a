package gajah.sql.plpgsql;

import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.plpgsql.Namespace.Reference;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.DatabaseException.Field;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Cuts the SQL out of a PL/pgSQL body, and has it parsed. Also reads the names that statements assign to. */
final class FragmentReader {
    /** A statement, and the INTO clause that was taken out of it. */
    record Embedded(Fragment fragment, @Nullable Into into) {}

    private final TokenStream in;
    private final BodyBuilder builder;

    FragmentReader(TokenStream in, BodyBuilder builder) {
        this.in = in;
        this.builder = builder;
    }

    /** Reads an expression up to one of the symbols, which is left for the caller. */
    Fragment expression(String... ends) {
        Token first = in.peek();
        skipTo(ends);
        if (in.peek() == first) {
            throw in.errorNear("missing expression", first);
        }
        return fragment(in.textFrom(first), first.position() - 1, true);
    }

    Fragment query(String end) {
        Token first = in.peek();
        skipTo(end);
        if (in.peek() == first) {
            throw in.errorNear("missing SQL statement", first);
        }
        return fragment(in.textFrom(first), first.position() - 1, false);
    }

    Fragment perform() {
        Token keyword = in.next();
        skipTo(";");
        return fragment("SELECT" + in.textFrom(keyword).substring("perform".length()), keyword.position(), false);
    }

    /** Reads a statement up to its semicolon. */
    Embedded statement() {
        Token first = in.peek();
        boolean mayHaveInto = !first.is("import") && !first.is("create");
        Into into = null;
        int intoStart = 0;
        int intoEnd = 0;
        while (true) {
            Token previous = skipTo(";", "into", "atomic");
            if (in.at(";")) {
                break;
            }
            Token word = in.next();
            if (word.is("atomic") && previous.is("begin")) {
                skipAtomicBody();
            } else if (word.is("into") && mayHaveInto && !previous.is("insert") && !previous.is("merge")) {
                if (into != null) {
                    throw in.errorNear("INTO specified more than once", word);
                }
                into = into();
                intoStart = word.start() - first.start();
                intoEnd = intoStart + in.textFrom(word).length();
            }
        }
        String text = in.textFrom(first);
        text = text.substring(0, intoStart) + " ".repeat(intoEnd - intoStart) + text.substring(intoEnd);
        return new Embedded(fragment(text.stripTrailing(), first.position() - 1, false), into);
    }

    private void skipAtomicBody() {
        for (int open = 1; open > 0 && !in.atEnd(); in.next()) {
            open += in.at("case") ? 1 : in.at("end") ? -1 : 0;
        }
    }

    /** Skips to one of the symbols outside all brackets. Returns the token before it. */
    private Token skipTo(String... ends) {
        List<String> stops = List.of(ends);
        Token previous = in.peek();
        int open = 0;
        while (open > 0 || !stops.contains(in.peek().symbol())) {
            open += in.at("(") || in.at("[") ? 1 : in.at(")") || in.at("]") ? -1 : 0;
            if (open < 0 || (open > 0 && in.atStatementEnd())) {
                throw in.errorNear("mismatched parentheses", in.peek());
            }
            if (in.atStatementEnd()) {
                throw stops.contains(";")
                        ? in.errorNear("unexpected end of function definition", in.peek())
                        : TokenStream.invalid(
                                "missing \"" + ends[0].toUpperCase(Locale.ROOT) + "\" at end of SQL expression",
                                in.position());
            }
            previous = in.next();
        }
        return previous;
    }

    /** A query, or EXECUTE with its parameters. */
    Instruction.Sql rows(String end) {
        if (in.accept("execute")) {
            Fragment text = expression(end, "using");
            return new Instruction.DynamicSql(text, using(end));
        }
        return new Instruction.StaticSql(query(end));
    }

    List<Fragment> using(String end) {
        List<Fragment> parameters = new ArrayList<>();
        for (boolean more = in.accept("using"); more; more = in.accept(",")) {
            parameters.add(expression(end, ",", "into"));
        }
        return List.copyOf(parameters);
    }

    Instruction assignment(int place) {
        List<String> name = nameAhead();
        int known = name.size();
        while (known > 1 && builder.names.find(name.subList(0, known)) == null) {
            known--;
        }
        Reference target = assignable(
                in.position(),
                reference(builder.names.find(name.subList(0, known)) == null ? name : name.subList(0, known)));
        List<Instruction.Part> path = new ArrayList<>();
        if (target.field() != null) {
            path.add(new Instruction.Part(target.field()));
        }
        while (in.at(".") || in.at("[")) {
            path.add(in.accept(".") ? new Instruction.Part(in.label()) : subscript());
        }
        in.expectOneOf(":=", "=");
        return new Instruction.Assign(place, target.variable(), List.copyOf(path), expression(";"));
    }

    private Instruction.Part subscript() {
        in.expect("[");
        Fragment first = in.at(":") ? null : expression("]", ":");
        Instruction.Part part = in.accept(":")
                ? new Instruction.Part(null, first, in.at("]") ? null : expression("]"), true)
                : new Instruction.Part(null, null, first, false);
        in.expect("]");
        return part;
    }

    private Fragment fragment(String text, int offset, boolean expression) {
        try {
            Statement statement = expression
                    ? Parser.parseSelectTail(text)
                    : Parser.parseScript(text).getFirst().statement();
            return new Fragment(withCursorVariable(statement), text, builder.names);
        } catch (DatabaseException e) {
            String position = e.field(Field.POSITION);
            throw position == null ? e : e.with(Field.POSITION, Integer.toString(offset + Integer.parseInt(position)));
        }
    }

    /** In WHERE CURRENT OF, a variable's name stands for the cursor that it names. */
    private Statement withCursorVariable(Statement statement) {
        return switch (statement) {
            case Modification.Update it ->
                new Modification.Update(
                        it.with(), it.table(), it.assignments(), it.from(), byVariable(it, it.where()), it.returning());
            case Modification.Delete it ->
                new Modification.Delete(it.with(), it.table(), it.using(), byVariable(it, it.where()), it.returning());
            default -> statement;
        };
    }

    private @Nullable Expression byVariable(Modification statement, @Nullable Expression where) {
        String cursor = Modification.cursorOf(where);
        Reference found = cursor == null ? null : builder.names.find(List.of(cursor));
        return cursor == null || found == null || found.variable().type().type() != Types.REFCURSOR
                ? where
                : Modification.currentOf(
                        statement.table(),
                        new Expression.Cast(
                                new Expression.ColumnReference(List.of(cursor), 0), TypeName.system("text", 0), 0));
    }

    /** The dotted name that starts here, without taking it. A parameter's name is $n. */
    List<String> nameAhead() {
        Token first = in.peek();
        List<String> parts = new ArrayList<>(3);
        parts.add(first.kind() == Token.Kind.PARAMETER ? "$" + first.value() : first.isLabel() ? first.value() : "?");
        for (int ahead = 1; in.peek(ahead).is(".") && in.peek(ahead + 1).isLabel(); ahead += 2) {
            parts.add(in.peek(ahead + 1).value());
        }
        return parts;
    }

    /** The token after the dotted name that starts here. */
    Token afterName() {
        return in.peek(2 * nameAhead().size() - 1);
    }

    Reference reference() {
        return reference(nameAhead());
    }

    private Reference reference(List<String> parts) {
        Reference found = builder.names.find(parts);
        if (found == null) {
            throw in.peek().isLabel()
                    ? TokenStream.invalid('"' + String.join(".", parts) + "\" is not a known variable", in.position())
                    : in.syntaxError();
        }
        for (int i = 1; i < 2 * parts.size(); i++) {
            in.next();
        }
        return found;
    }

    Reference target() {
        return assignable(in.position(), reference());
    }

    static Reference assignable(int position, Reference target) {
        if (target.variable().constant()) {
            throw new DatabaseException(
                            SqlState.ERROR_IN_ASSIGNMENT,
                            "variable \"" + target.variable().name() + "\" is declared CONSTANT")
                    .at(position);
        }
        return target;
    }

    /** What follows the word INTO. */
    Into into() {
        boolean strict = in.accept("strict");
        return new Into(targets(), strict ? Into.Mode.STRICT : Into.Mode.PLAIN);
    }

    List<Reference> targets() {
        List<Reference> targets = new ArrayList<>();
        do {
            int position = in.position();
            Reference target = target();
            if (target.field() == null && target.variable().isRecord() && (in.at(",") || !targets.isEmpty())) {
                throw TokenStream.invalid("record variable cannot be part of multiple-item INTO list", position);
            }
            targets.add(target);
        } while (in.accept(","));
        return List.copyOf(targets);
    }
}
