package gajah.sql.plpgsql;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body in LANGUAGE sql, expressed in the instructions of PL/pgSQL. */
final class SqlBody {
    private SqlBody() {}

    static Body parse(UserRoutine routine) {
        return build(routine, builder(routine), statements(routine));
    }

    /** Analyzes the statements, so that mistakes show when the routine is created. */
    static void check(Context context, UserRoutine routine, Converters converters) {
        BodyBuilder builder = builder(routine);
        List<ParsedStatement> statements = statements(routine);
        List<ResultColumn> columns = null;
        try {
            for (ParsedStatement parsed : statements) {
                Statement statement = parsed.statement();
                columns = null;
                if (statement instanceof Query || statement instanceof Modification) {
                    Fragment fragment = new Fragment(statement, routine.body(), builder.names, List.of());
                    AnalyzedStatement analyzed =
                            Analyzer.statement(context, statement, new FragmentVariables(fragment, false));
                    columns = analyzed.returnsRows() ? analyzed.columns() : null;
                }
            }
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, routine.body());
        }
        if (!builder.outputs().isEmpty()) {
            checkResult(columns, builder.outputs(), converters);
        }
    }

    /** Fails unless the last statement's columns can be assigned to the result's. */
    static void checkResult(@Nullable List<ResultColumn> columns, List<Variable> outputs, Converters converters) {
        if (columns == null) {
            throw mismatch(outputs, "The last statement must be a query, or have RETURNING.");
        }
        if (columns.size() != outputs.size()) {
            throw mismatch(
                    outputs, "The last statement returns " + columns.size() + " columns, not " + outputs.size() + ".");
        }
        for (int i = 0; i < columns.size(); i++) {
            Type actual = columns.get(i).type();
            if (!converters.isAssignable(actual, outputs.get(i).type())) {
                throw mismatch(outputs, "Column " + (i + 1) + " of the last statement has the type " + actual + ".");
            }
        }
    }

    private static DatabaseException mismatch(List<Variable> outputs, String detail) {
        Type declared = outputs.size() == 1 ? outputs.getFirst().type().type() : Types.RECORD;
        return new DatabaseException(
                        SqlState.INVALID_FUNCTION_DEFINITION,
                        "return type mismatch in function declared to return " + declared)
                .detail(detail);
    }

    private static BodyBuilder builder(UserRoutine routine) {
        return new BodyBuilder(routine, false, "SQL function \"" + routine.name() + '"');
    }

    private static List<ParsedStatement> statements(UserRoutine routine) {
        try {
            return Parser.parseScript(routine.body());
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, routine.body());
        }
    }

    private static Body build(UserRoutine routine, BodyBuilder builder, List<ParsedStatement> statements) {
        List<Namespace.Reference> targets = new ArrayList<>();
        for (Variable output : builder.outputs()) {
            targets.add(new Namespace.Reference(output, null));
        }
        if (statements.isEmpty() && !targets.isEmpty()) {
            throw mismatch(builder.outputs(), "The body has no statement.");
        }
        Into result = new Into(List.copyOf(targets), Into.Mode.RESULT);
        List<Instruction> body = new ArrayList<>();
        for (ParsedStatement parsed : statements) {
            int place = builder.place("statement " + (body.size() + 1), null);
            Fragment fragment = new Fragment(parsed.statement(), routine.body(), builder.names, List.of());
            Instruction.Sql sql = new Instruction.StaticSql(fragment);
            if (body.size() < statements.size() - 1 || targets.isEmpty()) {
                body.add(new Instruction.Perform(place, fragment));
            } else if (routine.returnsSet()) {
                body.add(new Instruction.ForRows(
                        place, builder.label(), result, sql, List.of(new Instruction.ReturnNext(place, null))));
            } else {
                body.add(new Instruction.Run(place, sql, result));
            }
        }
        return builder.build(
                new Instruction.Block(Instruction.NO_LABEL, List.of(), List.copyOf(body), null), false, false);
    }
}
