package gajah.sql.session;

import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Cursor;
import gajah.sql.context.ProcedureCall;
import gajah.sql.context.Result;
import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.routine.CallTypes;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CALL. A query computes the arguments and ends, so that the procedure is free to end the transaction. */
record CallRunner(SessionContext context, Utility.Call call, QueryRunner arguments) implements ProcedureCall {
    private UserRoutine procedure(SharedPlan plan) {
        Expr.Constant oid = (Expr.Constant) plan.analyzed.query().targets().getFirst();
        return Objects.requireNonNull(
                context.catalog().routine(((Long) Objects.requireNonNull(oid.value())).intValue()));
    }

    private static Type typeOf(SharedPlan plan, int parameter) {
        return plan.analyzed.columns().get(parameter + 1).type();
    }

    @Override
    public @Nullable List<ResultColumn> describe() {
        return columns(arguments.validate());
    }

    private @Nullable List<ResultColumn> columns(SharedPlan plan) {
        UserRoutine procedure = procedure(plan);
        List<ResultColumn> columns = new ArrayList<>();
        for (int i = 0; i < procedure.parameters().size(); i++) {
            if (procedure.parameters().get(i).mode().isOutput()) {
                columns.add(
                        new ResultColumn(procedure.outputs().get(columns.size()).name(), typeOf(plan, i)));
            }
        }
        return columns.isEmpty() ? null : columns;
    }

    @Override
    public List<Output> outputs() {
        List<UserRoutine.Parameter> parameters = procedure(arguments.validate()).parameters();
        List<Output> outputs = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).mode().isOutput()) {
                outputs.add(new Output(
                        parameters.get(i).name(),
                        argumentFor(i, parameters.get(i).name())));
            }
        }
        return outputs;
    }

    private int argumentFor(int parameter, String name) {
        List<Expression> written = call.call().arguments();
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i) instanceof Expression.NamedArgument named
                    ? named.name().equals(name)
                    : i == parameter) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public Cursor open(Values parameters, boolean readOnly) {
        if (readOnly) {
            throw CommandRunner.notAllowedInStableRoutine("CALL");
        }
        SharedPlan plan = arguments.validate();
        UserRoutine procedure = procedure(plan);
        List<ResultColumn> columns = columns(plan);
        Values inputs = new Values(procedure.inputs().size());
        List<Type> types = new ArrayList<>();
        try (Cursor row = arguments.run(plan, parameters, false)) {
            row.next();
            for (int i = 0; i < procedure.parameters().size(); i++) {
                if (procedure.parameters().get(i).mode().isInput()) {
                    inputs.copy(types.size(), row.values(), row.slots()[i + 1]);
                    types.add(typeOf(plan, i));
                }
            }
        }
        Values outputs = context.languages().call(procedure, new CallTypes(types, procedure.resultType()), inputs);
        return columns == null ? Result.of("CALL") : Result.row("CALL", columns, outputs);
    }
}
