package gajah.sql.analyze;

import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.CollatedRoutine;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Derives collations. A collation is part of a type, so columns, subqueries and sort keys carry theirs along. A call is
 * resolved on bare types; then it gets the collation that its arguments agree on.
 */
public final class Collating {
    private Collating() {}

    /** The type as a column, a domain or a variable has it that is declared with this COLLATE clause, if any. */
    public static SizedType declared(Context context, SizedType type, @Nullable QualifiedName clause) {
        return clause == null
                ? type
                : new SizedType(
                        type.type().withCollation(resolve(new Resolver(context), type.type(), clause)), type.typmod());
    }

    private static Collation resolve(Resolver resolver, Type type, QualifiedName name) {
        if (!type.isCollatable()) {
            throw new DatabaseException(SqlState.DATATYPE_MISMATCH, "collations are not supported by type " + type)
                    .at(name.position());
        }
        return resolver.collation(name);
    }

    static Expr clause(Scope scope, Expression.Collate collate) {
        Expr operand = scope.analysis.coercion.resolved(Expressions.analyze(scope, collate.operand()));
        Collation collation = resolve(scope.analysis.resolver, operand.type(), collate.collation());
        return new Expr.Relabel(operand, operand.type().withCollation(collation.withExplicit(true)), operand.typmod());
    }

    /** A quoted literal with COLLATE is text, except that it takes the type of a string that it is compared with. */
    static Expr compared(Scope scope, Expression.Operator operator, Expression written, Expr operand, Type other) {
        if (!(written instanceof Expression.Collate collate && collate.operand() instanceof Expression.Literal literal)
                || !List.of("=", "<>", "<", "<=", ">", ">=")
                        .contains(operator.operator().name())) {
            return operand;
        }
        Type type = other.baseType().bare();
        if (type != Types.BPCHAR && type != Types.CITEXT) {
            return operand;
        }
        Expr value = scope.analysis.coercion.convert(
                Expressions.analyze(scope, literal), type, Type.NO_TYPMOD, Conversion.IMPLICIT, 0);
        return new Expr.Relabel(value, type.withCollation(operand.type().collation()), Type.NO_TYPMOD);
    }

    /** Whether the node does nothing but change a collation. */
    static boolean isRelabeling(Expr expr) {
        return expr instanceof Expr.Relabel(Expr operand, Type type, int typmod)
                && type.bare() == operand.type().bare()
                && typmod == operand.typmod()
                && !Objects.equals(type.collation(), operand.type().collation());
    }

    /** The collation that a relabeling has to be printed with, if any. */
    static @Nullable Collation written(Expr relabeling) {
        Collation collation = relabeling.type().collation();
        return collation != null && collation.isExplicit() ? collation : null;
    }

    static List<Type> bare(List<Type> types) {
        List<Type> bare = types;
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i).bare() != types.get(i)) {
                bare = bare == types ? new ArrayList<>(types) : bare;
                bare.set(i, types.get(i).bare());
            }
        }
        return bare;
    }

    /** Null for the default. An explicit collation wins over others, and any other over the default. */
    static @Nullable Collation common(List<Type> types) {
        Collation common = null;
        for (Type type : types) {
            Collation next = type.collation();
            if (next == null || next.equals(common)) {
                continue;
            }
            if (common == null || (next.isExplicit() && !common.isExplicit())) {
                common = next;
            } else if (next.isExplicit()) {
                throw new DatabaseException(
                        SqlState.COLLATION_MISMATCH,
                        "collation mismatch between explicit collations \"" + common.name() + "\" and \"" + next.name()
                                + "\"");
            } else if (!common.isExplicit()) {
                common = Collation.INDETERMINATE;
            }
        }
        return common;
    }

    /** The type of a result whose inputs have this collation. */
    static Type result(Type type, @Nullable Collation collation) {
        return collation == null ? type : type.withCollation(collation);
    }

    /** The types that a routine takes its arguments as. Those that have the collation already stay as they are. */
    static List<Type> parameters(List<Type> types, Collation collation) {
        List<Type> collated = new ArrayList<>(types);
        collated.replaceAll(type -> type.withCollation(collation.withExplicit(false)));
        return collated;
    }

    /**
     * The routine as it works under the collation, and with arguments of {@link #parameters}. Null if it does not
     * depend on it.
     */
    static @Nullable Routine sensitive(
            Analysis analysis, Routine routine, List<Type> types, @Nullable Collation collation) {
        if (collation == null) {
            return null;
        }
        if (!(routine instanceof BuiltinRoutine builtin)) {
            return routine;
        }
        return CollatedRoutine.of(analysis.resolver.builtins(), builtin, types, collation);
    }

    /** Fails for a value that is to be sorted or grouped, if its inputs differ in their collations. */
    static void requireDetermined(Type type, int position) {
        if (type.collation() instanceof Collation collation && collation.isIndeterminate()) {
            throw new DatabaseException(SqlState.COLLATION_MISMATCH, "collation mismatch between implicit collations")
                    .hint("You can choose the collation by applying the COLLATE clause to one or both expressions.")
                    .at(position);
        }
    }
}
