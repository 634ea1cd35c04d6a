package gajah.sql.plpgsql;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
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

    /**
     * Analyzes the statements, so that mistakes show when the routine is created. Without actual types it can only
     * parse them.
     */
    static void check(Languages session, Context context, UserRoutine routine) {
        for (Type type : routine.parameterTypes()) {
            if (type.category() == TypeCategory.PSEUDO && !type.isPolymorphic()) {
                throw new DatabaseException(
                        SqlState.INVALID_FUNCTION_DEFINITION, "SQL functions cannot have arguments of type " + type);
            }
        }
        List<ParsedStatement> statements = statements(routine);
        if (Specialization.isPolymorphic(routine)) {
            return;
        }
        BodyBuilder builder = builder(routine);
        Activation call = new Activation(
                new Interpreter(session, context, routine, build(routine, builder, statements)), context);

        List<ResultColumn> columns = null;
        try {
            for (ParsedStatement parsed : statements) {
                Statement statement = parsed.statement();
                columns = null;
                if (statement.isPlannable()) {
                    Fragment fragment = new Fragment(statement, routine.body(), builder.names);
                    AnalyzedStatement analyzed =
                            Analyzer.statement(context, statement, new FragmentVariables(fragment, call));
                    columns = analyzed.returnsRows() ? analyzed.columns() : null;
                } else if (statement instanceof Utility.Call) {
                    Variables variables =
                            new FragmentVariables(new Fragment(statement, routine.body(), builder.names), call);
                    Expr oid = Analyzer.statement(context, statement, variables)
                            .query()
                            .targets()
                            .getFirst();
                    if (oid instanceof Expr.Constant constant
                            && constant.value() instanceof Long value
                            && !context.routine(value.intValue()).outputs().isEmpty()) {
                        throw new DatabaseException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "calling procedures with output arguments is not supported in SQL functions");
                    }
                }
            }
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, routine.body());
        }
        if (!builder.outputs().isEmpty()) {
            checkResult(columns, builder.outputs(), session.converters);
        }
    }

    /**
     * Fails unless the last statement's columns can be assigned to the result. Returns whether they are the fields of
     * its one value.
     */
    static boolean checkResult(@Nullable List<ResultColumn> columns, List<Variable> outputs, Converters converters) {
        if (columns == null) {
            throw mismatch(outputs, "The last statement must be a query, or have RETURNING.");
        }
        if (isOneRow(columns, outputs.size())) {
            return false;
        }
        List<SizedType> expected = new ArrayList<>();
        for (Variable output : outputs) {
            expected.add(output.type());
        }
        Type result = expected.getFirst().type();
        boolean gathers = outputs.size() == 1 && !(result instanceof DomainType) && Types.isRow(result);
        if (gathers && columns.size() == 1) {
            Type given = columns.getFirst().type();
            gathers = !Types.isRow(given)
                    || !(given == Types.RECORD || converters.isAssignable(given, expected.getFirst()));
            if (!gathers) {
                return false;
            }
        }
        if (gathers) {
            if (!(result instanceof CompositeType composite)) {
                return true;
            }
            expected.clear();
            for (Type field : composite.fieldTypes()) {
                expected.add(new SizedType(field));
            }
        }
        if (columns.size() != expected.size()) {
            throw mismatch(
                    outputs, "The last statement returns " + columns.size() + " columns, not " + expected.size() + ".");
        }
        for (int i = 0; i < columns.size(); i++) {
            Type actual = columns.get(i).type();
            if (!converters.isAssignable(actual, expected.get(i))) {
                throw mismatch(outputs, "Column " + (i + 1) + " of the last statement has the type " + actual + ".");
            }
        }
        return gathers;
    }

    /** Whether a single column holds the values of all the output parameters. */
    static boolean isOneRow(List<ResultColumn> columns, int outputs) {
        return outputs > 1
                && columns.size() == 1
                && Types.isRow(columns.getFirst().type());
    }

    private static DatabaseException mismatch(List<Variable> outputs, String detail) {
        Type declared = outputs.size() == 1 ? outputs.getFirst().type().type() : Types.RECORD;
        return new DatabaseException(
                        SqlState.INVALID_FUNCTION_DEFINITION,
                        "return type mismatch in function declared to return " + declared)
                .detail(detail);
    }

    private static BodyBuilder builder(UserRoutine routine) {
        return new BodyBuilder(routine, false, "SQL function \"" + routine.name() + '"', Types.RECORD);
    }

    private static List<ParsedStatement> statements(UserRoutine routine) {
        try {
            return routine.hasStandardBody()
                    ? Parser.parseStandardBody(routine.body()).statements()
                    : Parser.parseScript(routine.body());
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
            Fragment fragment = new Fragment(parsed.statement(), routine.body(), builder.names);
            Instruction.Sql sql = new Instruction.StaticSql(fragment);
            if (body.size() < statements.size() - 1 || targets.isEmpty()) {
                body.add(new Instruction.Perform(place, fragment));
            } else if (routine.returnsSet()) {
                body.add(new Instruction.ForRows(
                        place, builder.label(), result, null, sql, List.of(new Instruction.ReturnNext(place, null))));
            } else {
                body.add(new Instruction.Run(place, sql, result));
            }
        }
        return builder.build(Instruction.Block.of(body), false, Body.Conflicts.USE_COLUMN);
    }
}
