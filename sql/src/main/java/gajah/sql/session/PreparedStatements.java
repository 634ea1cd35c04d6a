package gajah.sql.session;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.command.Commands;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.TypedParameters;
import gajah.sql.query.Variables;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A session's named statements, whether the protocol or PREPARE made them. "" names the unnamed one. */
final class PreparedStatements {
    private static final int RECENT_STATEMENTS = 256;

    private record Text(String text, List<Integer> typeOids) {}

    private final SessionContext context;
    private final Map<String, PreparedStatement> named = new HashMap<>();

    /** Drivers send the same text again and again before they name it, and some never do. */
    private final Map<Text, PreparedStatement> recent = new Recent<>(RECENT_STATEMENTS);

    PreparedStatements(SessionContext context) {
        this.context = context;
    }

    PreparedStatement get(String name) {
        PreparedStatement statement = named.get(name);
        if (statement == null) {
            throw new DatabaseException(
                    SqlState.INVALID_SQL_STATEMENT_NAME,
                    name.isEmpty()
                            ? "unnamed prepared statement does not exist"
                            : "prepared statement \"" + name + "\" does not exist");
        }
        return statement;
    }

    void forEachNamed(BiConsumer<String, PreparedStatement> action) {
        new TreeMap<>(named).tailMap("", false).forEach(action);
    }

    void remove(String name) {
        named.remove(name);
    }

    void parse(String name, String text, List<Integer> typeOids) {
        named.remove("");
        add(name, recent(text, typeOids));
    }

    PreparedStatement recent(String text, List<Integer> typeOids) {
        Text key = new Text(text, typeOids);
        PreparedStatement prepared = recent.get(key);
        if (prepared != null) {
            context.block().requireUsable(prepared.statement);
        }
        if (prepared == null || !prepared.isCurrent()) {
            prepared = prepare(prepared == null ? parse(text) : prepared.statement, text, typeOids);
            if (text.length() <= PlanCache.MAX_TEXT_LENGTH) {
                recent.put(key, prepared);
            }
        }
        return prepared;
    }

    private @Nullable Statement parse(String text) {
        List<ParsedStatement> parsed = context.parse(text);
        if (parsed.size() > 1) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
        }
        return parsed.isEmpty() ? null : parsed.getFirst().statement();
    }

    private PreparedStatement prepare(@Nullable Statement statement, String text, List<Integer> typeOids) {
        context.block().requireUsable(statement);
        List<Type> types = new ArrayList<>();
        for (int oid : typeOids) {
            Type type = oid == 0 ? Types.UNKNOWN : context.catalog().type(oid);
            if (type == null) {
                throw DatabaseException.unsupported("the type with OID " + Integer.toUnsignedString(oid));
            }
            types.add(type);
        }
        return new PreparedStatement(context, statement, text, text, types);
    }

    private void add(String name, PreparedStatement statement) {
        if (named.putIfAbsent(name, statement) != null) {
            throw new DatabaseException(
                    SqlState.DUPLICATE_PSTATEMENT, "prepared statement \"" + name + "\" already exists");
        }
    }

    Cursor prepare(SessionCommand.Prepare prepare, String source) {
        List<Type> types = new ArrayList<>();
        for (TypeName name : prepare.parameterTypes()) {
            types.add(Analyzer.type(context, name).type());
        }
        add(prepare.name(), new PreparedStatement(context, prepare.statement(), source, null, types));
        return Result.of("PREPARE");
    }

    Cursor execute(SessionCommand.Execute execute) {
        PreparedStatement statement = get(execute.name());
        return Objects.requireNonNull(statement.open(arguments(statement, execute)));
    }

    Cursor explain(Utility.Explain explain, SessionCommand.Execute execute) {
        PreparedStatement prepared = get(execute.name());
        if (prepared.statement == null || !prepared.statement.isPlannable()) {
            throw DatabaseException.unsupported("EXPLAIN of this statement");
        }
        Variables parameters = new TypedParameters(prepared.parameterTypes(), List.of(), "");
        return Commands.execute(
                new Utility.Explain(explain.options(), prepared.statement),
                "",
                parameters,
                arguments(prepared, execute),
                context);
    }

    private Values arguments(PreparedStatement statement, SessionCommand.Execute execute) {
        List<Type> types = statement.parameterTypes();
        if (!types.isEmpty() && types.size() != execute.arguments().size()) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "wrong number of parameters for prepared statement \"" + execute.name() + "\"")
                    .detail("Expected %d parameters but got %d."
                            .formatted(types.size(), execute.arguments().size()));
        }
        FrameLayout layout = new FrameLayout();
        layout.allocate(types.size());
        ProgramBuilder arguments = new ProgramBuilder(layout, expr -> -1);
        for (int i = 0; i < types.size(); i++) {
            SizedType target = new SizedType(types.get(i), Type.NO_TYPMOD);
            Expr argument = argument(execute.arguments().get(i), target, i + 1);
            arguments.computeInto(argument, i);
        }
        Program program = arguments.build();
        Frame frame = layout.newFrame(context);
        program.run(frame);
        return frame;
    }

    private Expr argument(Expression written, SizedType target, int number) {
        try {
            return Analyzer.executeArgument(context, written, target);
        } catch (DatabaseException e) {
            if (!e.is(SqlState.CANNOT_COERCE)) {
                throw e;
            }
            // This fails again if the fault is inside the argument.
            Type given =
                    Analyzer.expression(context, written, Variables.NONE).expr().type();
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "parameter $" + number + " of type " + given + " cannot be coerced to the expected type "
                                    + target.type(),
                            e)
                    .at(written.position());
        }
    }

    /** Null means all. */
    Cursor deallocate(@Nullable String name) {
        if (name == null) {
            named.keySet().retainAll(Set.of(""));
            return Result.of("DEALLOCATE ALL");
        }
        get(name);
        named.remove(name);
        return Result.of("DEALLOCATE");
    }
}
