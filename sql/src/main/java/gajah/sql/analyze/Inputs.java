package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a statement takes from outside: a client's parameters, a routine's variables, or its own shared literals. */
final class Inputs {
    /** The protocol counts parameters in 16 bits. */
    private static final int MAX_PARAMETERS = 65_535;

    private final @Nullable Variables variables;
    private final boolean infersTypes;
    private final boolean sharesLiterals;
    private final List<Type> declared;
    private final List<Type> types;
    private final List<AnalyzedStatement.SharedLiteral> literals = new ArrayList<>();
    private final IdentityHashMap<Expr, Expression.Literal> shareableStrings = new IdentityHashMap<>(4);
    private final Set<Integer> foldedPositions = new HashSet<>();
    private final IdentityHashMap<Expr.Parameter, Integer> untypedPositions = new IdentityHashMap<>(4);

    private Inputs(@Nullable Variables variables, List<Type> declared, boolean infersTypes, boolean sharesLiterals) {
        this.variables = variables;
        this.infersTypes = infersTypes;
        this.sharesLiterals = sharesLiterals;
        this.declared = declared;
        types = new ArrayList<>(declared);
    }

    /** Forgets an analysis that broke off. */
    void reset() {
        types.clear();
        types.addAll(declared);
        literals.clear();
        shareableStrings.clear();
        foldedPositions.clear();
        untypedPositions.clear();
    }

    static Inputs none() {
        return new Inputs(null, List.of(), false, false);
    }

    static Inputs of(Variables variables) {
        return new Inputs(variables, List.of(), false, false);
    }

    static Inputs parameters(List<Type> declared) {
        return new Inputs(null, declared, true, false);
    }

    static Inputs literals(List<Type> declared) {
        return new Inputs(null, declared, false, true);
    }

    @Nullable
    Variables variables() {
        return variables;
    }

    Expr parameter(Expression.Parameter parameter) {
        int number = parameter.number();
        Expr variable = variables == null ? null : variables.numbered(number);
        if (variable != null) {
            return variable;
        }
        if (number < 1 || number > (infersTypes ? MAX_PARAMETERS : types.size())) {
            throw new DatabaseException(SqlState.UNDEFINED_PARAMETER, "there is no parameter $" + number)
                    .at(parameter.position());
        }
        while (types.size() < number) {
            types.add(Types.UNKNOWN);
        }
        Expr.Parameter result = new Expr.Parameter(number - 1, types.get(number - 1), Type.NO_TYPMOD);
        if (result.type() == Types.UNKNOWN) {
            untypedPositions.put(result, parameter.position());
        }
        return result;
    }

    /** Gives a parameter of unknown type the type that its place asks for. */
    Expr infer(Expr.Parameter parameter, Type type) {
        Integer position = untypedPositions.remove(parameter);
        Type known = types.set(parameter.index(), type);
        if (known != Types.UNKNOWN && known != type) {
            throw new DatabaseException(
                            SqlState.AMBIGUOUS_PARAMETER,
                            "inconsistent types deduced for parameter $" + (parameter.index() + 1))
                    .detail(known + " versus " + type)
                    .at(position == null ? 0 : position);
        }
        return new Expr.Parameter(parameter.index(), type, Type.NO_TYPMOD);
    }

    /** Fails unless every use of every parameter has a type. */
    List<Type> parameterTypes() {
        for (Map.Entry<Expr.Parameter, Integer> use : untypedPositions.entrySet()) {
            int index = use.getKey().index();
            if (types.get(index) != Types.UNKNOWN) {
                throw undetermined(SqlState.AMBIGUOUS_PARAMETER, index).at(use.getValue());
            }
        }
        int unknown = types.indexOf(Types.UNKNOWN);
        if (unknown >= 0) {
            throw undetermined(SqlState.INDETERMINATE_DATATYPE, unknown);
        }
        return List.copyOf(types);
    }

    private static DatabaseException undetermined(SqlState state, int index) {
        return new DatabaseException(state, "could not determine data type of parameter $" + (index + 1));
    }

    boolean sharesLiterals() {
        return sharesLiterals;
    }

    Expr share(Expression.Literal literal, Type type, int typmod) {
        literals.add(new AnalyzedStatement.SharedLiteral(literal.position(), type, typmod, literal.isNegated()));
        return new Expr.Parameter(types.size() + literals.size() - 1, type, typmod);
    }

    /** A string can be shared only once its type is known. Until then its value counts as being in the tree. */
    void offer(Expr unknown, Expression.Literal literal) {
        shareableStrings.put(unknown, literal);
    }

    /** The literal behind a string that may be shared. The caller shares it, or says that it was folded. */
    Expression.@Nullable Literal take(Expr unknown) {
        return shareableStrings.remove(unknown);
    }

    void folded(Expression.Literal literal) {
        if (sharesLiterals) {
            foldedPositions.add(literal.position());
        }
    }

    /** Whether a literal that the tree uses twice, as BETWEEN does, is a parameter in one place only. */
    boolean isPartlyShared() {
        for (Expression.Literal untyped : shareableStrings.values()) {
            folded(untyped);
        }
        for (AnalyzedStatement.SharedLiteral literal : literals) {
            if (foldedPositions.contains(literal.position())) {
                return true;
            }
        }
        return false;
    }

    List<AnalyzedStatement.SharedLiteral> sharedLiterals() {
        return List.copyOf(literals);
    }
}
