package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.plpgsql.Namespace.Reference;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Assignment to a variable, a field or an array's element. */
final class AssignmentParser {
    private AssignmentParser() {}

    static Instruction assignment(TokenStream in, BodyBuilder builder, FragmentReader sql, int place) {
        List<String> name = sql.nameAhead();
        Reference target = sql.target();
        List<Fragment> subscripts = new ArrayList<>();
        while (in.accept("[")) {
            subscripts.add(sql.expression("]", ":"));
            if (in.at(":")) {
                throw in.unsupported("assignment to a slice of an array");
            }
            in.expect("]");
        }
        in.expectOneOf(":=", "=");
        Fragment value = sql.expression(";");
        if (subscripts.isEmpty()) {
            return new Instruction.Assign(place, target, value);
        }
        if (target.field() != null) {
            throw in.unsupported("assignment to an element of a record's field");
        }
        return toElement(builder, place, name, target, subscripts, value);
    }

    /** Converts each operand by assigning it to a variable of its own, and then replaces the array. */
    private static Instruction toElement(
            BodyBuilder builder,
            int place,
            List<String> name,
            Reference target,
            List<Fragment> subscripts,
            Fragment value) {
        SizedType array = target.variable().type();
        Type element = array.type().elementType();
        if (element == null) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "cannot subscript type " + array.type() + " because it does not support subscripting");
        }
        List<Instruction> steps = new ArrayList<>();
        List<Expression> arguments = new ArrayList<>(List.of(new Expression.ColumnReference(name, 0)));
        Namespace names = builder.names;
        for (int i = 0; i <= subscripts.size(); i++) {
            // No name in a body can hold a NUL, so these hide none.
            SizedType type = i == 0 ? new SizedType(element, array.typmod()) : new SizedType(Types.INT4);
            Variable operand = new Variable("\0" + i, builder.slot(), type, false, false, null);
            names = names.with(operand.name(), operand);
            arguments.add(new Expression.ColumnReference(List.of(operand.name()), 0));
            steps.add(new Instruction.Assign(
                    place, new Reference(operand, null), i == 0 ? value : subscripts.get(i - 1)));
        }
        Expression call =
                Expression.FunctionCall.plain(QualifiedName.system("array_assign", 0), List.copyOf(arguments));
        steps.add(new Instruction.Assign(place, target, Fragment.combining(call, names, List.of())));
        return new Instruction.Block(Instruction.NO_LABEL, List.of(), List.copyOf(steps), null);
    }
}
