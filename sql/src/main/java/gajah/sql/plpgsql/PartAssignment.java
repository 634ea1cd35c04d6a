package gajah.sql.plpgsql;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.FrameLayout;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Indirection;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.DomainType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a variable or a part of one, such as {@code r.items[2].price}, with a value whose type is known only when it
 * arrives. A leading field is looked up here, since a record's fields vary. The rest of the path is analyzed over
 * operands: the old value, the new part, and each subscript.
 */
final class PartAssignment {
    private static final int OLD = 0;
    private static final int PART = 1;

    private record Analyzed(List<SizedType> types, FrameLayout layout, Program program, int result) {}

    private final Variable variable;
    private final @Nullable String field;
    private final List<Indirection> path = new ArrayList<>();
    private final List<Computation> subscripts = new ArrayList<>();
    private final boolean namesElement;
    private @Nullable Analyzed analyzed;

    PartAssignment(Variable variable, List<Instruction.Part> parts) {
        this.variable = variable;
        field = variable.isRecord() && !parts.isEmpty() ? parts.getFirst().field() : null;
        for (Instruction.Part part : parts.subList(field == null ? 0 : 1, parts.size())) {
            path.add(
                    part.field() != null
                            ? new Indirection.Field(part.field())
                            : new Indirection.Index(operand(part.lower()), operand(part.upper()), part.slice()));
        }
        namesElement = variable.type().type().elementType() != null
                && subscripts.size() == parts.size()
                && parts.stream().allMatch(part -> part.field() == null && !part.slice());
    }

    private @Nullable Expression operand(@Nullable Fragment subscript) {
        if (subscript == null) {
            return null;
        }
        // An untyped literal must get its type from what it indexes.
        if (subscript.loneExpression() instanceof Expression.Literal literal && !literal.isNumber()) {
            return literal;
        }
        subscripts.add(new Computation(subscript));
        return new Expression.Parameter(PART + subscripts.size(), 0);
    }

    void assign(Activation call, Type type, Values source, int slot) {
        Values operands = new Values(PART + 1 + subscripts.size());
        operands.copy(PART, source, slot);
        List<SizedType> types = new ArrayList<>(List.of(variable.type(), new SizedType(type)));
        for (Computation subscript : subscripts) {
            int at = subscript.evaluate(call);
            operands.copy(types.size(), call.frame, at);
            types.add(new SizedType(call.valueType));
        }
        if (overwrite(call, operands, types)) {
            return;
        }
        if (field == null) {
            call.share(new int[] {variable.slot()});
            operands.copy(OLD, call.frame, variable.slot());
            replace(call, operands, types);
        } else {
            RecordValue row = RowValues.of(variable, call.frame);
            int index = RowValues.indexOf(row, variable.name(), field);
            types.set(OLD, RowValues.fieldType(variable.type().type(), row, index));
            operands.copy(OLD, row.fields(), index);
            replace(call, operands, types);
            operands.setObject(
                    OLD, row.with(index, operands.boxed(OLD, row.types().get(index))));
            if (variable.type().type() instanceof DomainType domain) {
                call.context.checkDomain(domain, operands, OLD);
            }
        }
        call.frame.copy(variable.slot(), operands, OLD);
    }

    /** Returns false unless the target is an element that the array already has, or the next one. */
    private boolean overwrite(Activation call, Values operands, List<SizedType> types) {
        if (!namesElement || call.frame.nulls[variable.slot()]) {
            return false;
        }
        for (int i = PART + 1; i < types.size(); i++) {
            if (types.get(i).type() != Types.INT4 && types.get(i).type() != Types.INT8) {
                return false;
            }
        }
        ArrayValue array = (ArrayValue) call.frame.object(variable.slot());
        int offset = OwnedArrays.offset(array, operands, PART + 1);
        boolean appends = array.dimensions() == 1
                && subscripts.size() == 1
                && !operands.nulls[PART + 1]
                && operands.longs[PART + 1] == array.upperBound(0) + 1L;
        if (offset < 0 && !appends) {
            return false;
        }
        call.routine
                .session
                .converters
                .between(
                        types.get(PART).type(),
                        new SizedType(array.elementType(), variable.type().typmod()))
                .convert(operands, PART, operands, PART);
        call.arrays = call.arrays == null ? new OwnedArrays(call.routine.body.slots()) : call.arrays;
        if (appends) {
            call.arrays.append(call.frame, variable.slot(), operands, PART);
        } else {
            call.arrays.writable(call.frame, variable.slot()).copy(offset, operands, PART);
        }
        return true;
    }

    /** Leaves the new value in the old one's slot. */
    private void replace(Activation call, Values operands, List<SizedType> types) {
        if (path.isEmpty()) {
            call.routine
                    .session
                    .converters
                    .between(types.get(PART).type(), types.get(OLD))
                    .convert(operands, PART, operands, OLD);
            return;
        }
        Analyzed current = analyzed;
        if (current == null || !current.types.equals(types)) {
            current = analyze(call, types);
            analyzed = current;
        }
        Frame frame = current.layout.newFrame(call.context);
        frame.copy(0, operands, 0, operands.size());
        current.program.run(frame);
        operands.copy(OLD, frame, current.result);
    }

    private Analyzed analyze(Activation call, List<SizedType> types) {
        Operands operands = new Operands(types);
        Expr whole = Analyzer.assignment(
                        call.context,
                        variable.name(),
                        operands.numbered(OLD),
                        path,
                        new Expression.Parameter(PART, 0),
                        operands)
                .expr();
        FrameLayout layout = new FrameLayout();
        layout.allocate(types.size());
        ProgramBuilder builder = new ProgramBuilder(layout, Computation::slotOf);
        int result = builder.compute(whole);
        return new Analyzed(types, layout, builder.build(), result);
    }

    private record Operands(List<SizedType> types) implements Variables {

        @Override
        public Expr numbered(int number) {
            return new Expr.Parameter(
                    number, types.get(number).type(), types.get(number).typmod());
        }
    }
}
