package gajah.sql.plpgsql;

import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns instructions into actions. Blocks, assignments and branches are here; the other families have their own files.
 */
final class Linker {
    /** Keeps fused programs small enough to be compiled. */
    private static final int MAX_FUSED = 8;

    private final Body body;

    Linker(Body body) {
        this.body = body;
    }

    Action link(Instruction instruction) {
        return switch (instruction) {
            case Instruction.Block block -> block(block);
            case Instruction.Assign assign ->
                assignment(assign.place(), assign.target(), assign.path(), assign.value());
            case Instruction.If choice -> conditional(choice);
            case Instruction.Choose choice -> choice(choice);
            case Instruction.CaseNotFound missing ->
                call -> {
                    call.place = missing.place();
                    throw new DatabaseException(SqlState.CASE_NOT_FOUND, "case not found")
                            .hint("The CASE has no ELSE.");
                };
            case Instruction.Loop loop -> LoopActions.loop(loop, sequence(loop.body()));
            case Instruction.ForRange loop -> LoopActions.range(loop, sequence(loop.body(), true));
            case Instruction.ForRows loop -> LoopActions.rows(loop, sequence(loop.body()));
            case Instruction.ForElements loop -> LoopActions.elements(loop, sequence(loop.body()));
            case Instruction.Jump jump -> LoopActions.jump(jump);
            case Instruction.Return done -> result(done.place(), done.value(), call -> Action.RETURN);
            case Instruction.ReturnNext next ->
                result(next.place(), next.value(), call -> {
                    Variable first = body.outputs().getFirst();
                    if (next.value() != null && first.isRecord() && call.frame.nulls[first.slot()]) {
                        if (next.value().loneExpression() instanceof Expression.ColumnReference reference
                                && next.value().names().find(reference.names())
                                        instanceof Namespace.Reference(Variable given, String field)
                                && field == null
                                && given.isRecord()) {
                            RowValues.of(given, call.frame);
                        }
                        call.frame.setObject(first.slot(), RowValues.of(first, call.frame));
                    }
                    call.settle(call.routine.outputSlots);
                    call.routine.rowsOf(call).add(call.frame, call.routine.outputSlots);
                    return Action.NEXT;
                });
            case Instruction.ReturnQuery query -> SqlActions.returnQuery(query, body.outputs());
            case Instruction.Perform perform -> SqlActions.perform(perform);
            case Instruction.Run run -> SqlActions.run(run);
            case Instruction.Open open -> CursorActions.open(open);
            case Instruction.FetchRow fetch -> CursorActions.fetch(fetch);
            case Instruction.Close close -> CursorActions.close(close);
            case Instruction.Invoke invoke -> SqlActions.invoke(invoke);
            case Instruction.EndTransaction end -> SqlActions.endTransaction(end);
            case Instruction.GetDiagnostics diagnostics -> ReportActions.diagnostics(diagnostics);
            case Instruction.Raise raise -> ReportActions.raise(raise);
            case Instruction.Reraise raise -> ReportActions.reraise(raise);
            case Instruction.Assert assertion -> ReportActions.assertion(assertion);
        };
    }

    private Action sequence(List<Instruction> instructions) {
        return sequence(instructions, false);
    }

    /** In a counting loop even a lone assignment gains from being fused. */
    private Action sequence(List<Instruction> instructions, boolean isCounted) {
        List<Action> actions = new ArrayList<>();
        int next = 0;
        while (next < instructions.size()) {
            int first = next++;
            boolean fusable = FusedRun.accepts(instructions.get(first));
            while (fusable
                    && next < instructions.size()
                    && next - first < MAX_FUSED
                    && FusedRun.accepts(instructions.get(next))) {
                next++;
            }
            List<Instruction> run = instructions.subList(first, next);
            List<Action> parts = new ArrayList<>();
            for (Instruction instruction : run) {
                parts.add(link(instruction));
            }
            boolean worthFusing = fusable && (isCounted || run.size() > 1 || run.getFirst() instanceof Instruction.If);
            actions.add(worthFusing ? new FusedRun(run, inTurn(parts)) : parts.getFirst());
        }
        return inTurn(actions);
    }

    private static Action inTurn(List<Action> list) {
        if (list.size() == 1) {
            return list.getFirst();
        }
        Action[] actions = list.toArray(new Action[0]);
        return call -> {
            for (Action action : actions) {
                int signal = action.run(call);
                if (signal != Action.NEXT) {
                    return signal;
                }
            }
            return Action.NEXT;
        };
    }

    private Action block(Instruction.Block block) {
        List<Action> actions = new ArrayList<>();
        for (Instruction.Declaration declaration : block.declarations()) {
            actions.add(initialization(declaration));
        }
        Action statements = sequence(block.body());
        Instruction.Handlers handlers = block.handlers();
        if (handlers == null) {
            actions.add(statements);
        } else {
            List<Action> bodies = new ArrayList<>();
            for (Instruction.Handler handler : handlers.handlers()) {
                bodies.add(sequence(handler.body()));
            }
            actions.add(new GuardedBlock(statements, handlers, bodies));
        }
        Action whole = inTurn(actions);
        if (block.label() == Instruction.NO_LABEL) {
            return whole;
        }
        int exit = Action.exit(block.label());
        return call -> {
            int signal = whole.run(call);
            return signal == exit ? Action.NEXT : signal;
        };
    }

    private static Action initialization(Instruction.Declaration declaration) {
        Fragment value = declaration.value();
        if (value != null) {
            return assignment(declaration.place(), declaration.variable(), List.of(), value);
        }
        int slot = declaration.variable().slot();
        DomainType domain = declaration.variable().type().type() instanceof DomainType constrained ? constrained : null;
        return call -> {
            call.frame.setNull(slot);
            if (domain != null) {
                call.place = declaration.place();
                call.context.checkDomain(domain, call.frame, slot);
            }
            return Action.NEXT;
        };
    }

    private static Action assignment(int place, Variable variable, List<Instruction.Part> path, Fragment value) {
        if (!path.isEmpty() || variable.isRecord()) {
            return structuredAssignment(place, variable, path, value);
        }
        if (variable.notNull()) {
            Computation computation = new Computation(value, variable.type(), Computation.ANY_SLOT);
            return call -> {
                call.place = place;
                int slot = computation.evaluate(call);
                RowTarget.checkNotNull(variable, call.frame.nulls[slot]);
                call.frame.copy(variable.slot(), call.frame, slot);
                return Action.NEXT;
            };
        }
        Computation computation = new Computation(value, variable.type(), variable.slot());
        return call -> {
            call.place = place;
            computation.evaluate(call);
            return Action.NEXT;
        };
    }

    /** The types of records and of their parts are known only when the value arrives. */
    private static Action structuredAssignment(
            int place, Variable variable, List<Instruction.Part> path, Fragment value) {
        Computation computation = new Computation(value);
        PartAssignment target = new PartAssignment(variable, path);
        return call -> {
            call.place = place;
            int slot = computation.evaluate(call);
            RowTarget.checkNotNull(variable, path.isEmpty() && call.frame.nulls[slot]);
            target.assign(call, call.valueType, call.frame, slot);
            return Action.NEXT;
        };
    }

    private static Action rowResult(int place, Variable output, Fragment value, Action then) {
        Computation computation = new Computation(value);
        return call -> {
            call.place = place;
            int slot = computation.evaluate(call);
            if (!call.frame.nulls[slot]) {
                if (!(Types.isRow(call.valueType) && call.frame.object(slot) instanceof RecordValue row)) {
                    throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "cannot return non-composite value from function returning composite type");
                }
                if (output.type().type().baseType() instanceof CompositeType composite) {
                    RowValues.requireStructure(
                            row.types(),
                            composite.fieldTypes(),
                            "returned record type does not match expected record type");
                }
            }
            call.routine
                    .session
                    .converters
                    .between(Types.RECORD, output.type())
                    .convert(call.frame, slot, call.frame, output.slot());
            return then.run(call);
        };
    }

    private Action result(int place, @Nullable Fragment value, Action then) {
        if (value == null) {
            return then;
        }
        Variable output = body.outputs().getFirst();
        if (output.isRecord()) {
            return rowResult(place, output, value, then);
        }
        Computation computation = new Computation(value, output.type(), output.slot());
        return call -> {
            call.place = place;
            computation.evaluate(call);
            return then.run(call);
        };
    }

    private Action conditional(Instruction.If choice) {
        int place = choice.place();
        int count = choice.branches().size();
        Computation[] conditions = new Computation[count];
        Action[] branches = new Action[count];
        for (int i = 0; i < count; i++) {
            conditions[i] = new Computation(choice.branches().get(i).condition(), Types.BOOL);
            branches[i] = sequence(choice.branches().get(i).body());
        }
        Action otherwise = sequence(choice.otherwise());
        return call -> {
            call.place = place;
            for (int i = 0; i < conditions.length; i++) {
                if (conditions[i].isTrue(call)) {
                    return branches[i].run(call);
                }
            }
            return otherwise.run(call);
        };
    }

    private Action choice(Instruction.Choose choice) {
        Computation selector = new Computation(choice.selector(), Types.INT4);
        List<Action> branches = new ArrayList<>();
        for (List<Instruction> branch : choice.branches()) {
            branches.add(sequence(branch));
        }
        Action otherwise = sequence(choice.otherwise());
        return call -> {
            call.place = choice.place();
            int slot = selector.evaluate(call);
            return (call.frame.nulls[slot] ? otherwise : branches.get((int) call.frame.longs[slot])).run(call);
        };
    }
}
