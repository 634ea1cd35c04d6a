package gajah.sql.catalog;

import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.StandardBody;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function or procedure that a user defined. Replacing it makes a new object with the same OID.
 *
 * @param parameters all of them in the order written, the output ones too
 * @param language "plpgsql" or "sql"
 */
public record UserRoutine(
        int oid,
        int schemaOid,
        String name,
        Routine.Kind kind,
        List<Parameter> parameters,
        Type resultType,
        boolean returnsSet,
        boolean isStrict,
        Volatility volatility,
        String language,
        String body,
        Traits traits)
        implements CatalogObject, Routine {
    /**
     * What is declared about a routine apart from its signature. The settings hold while it runs. The dependencies are
     * those of the defaults, and of a RETURN or BEGIN ATOMIC body.
     */
    public record Traits(
            boolean securityDefiner,
            boolean leakproof,
            float cost,
            float rows,
            String parallel,
            List<LocalSetting> settings,
            List<Integer> dependencies,
            @Nullable Aggregation aggregation) {
        public static final Traits DEFAULT = new Traits(false, false, 100, 1000, "unsafe", List.of(), List.of(), null);

        public Traits withDependencies(List<Integer> oids) {
            return new Traits(securityDefiner, leakproof, cost, rows, parallel, settings, oids, aggregation);
        }
    }

    public record LocalSetting(String name, String value) {}

    /** The name is "" for an unnamed one. */
    public record Parameter(
            String name, Mode mode, Type type, @Nullable String defaultSql) {}

    public enum Mode {
        IN,
        OUT,
        INOUT,
        VARIADIC,
        TABLE;

        public boolean isInput() {
            return this == IN || this == INOUT || this == VARIADIC;
        }

        public boolean isOutput() {
            return this == OUT || this == INOUT || this == TABLE;
        }
    }

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(List.of(schemaOid));
        references.addAll(traits.dependencies());
        UserType.addReference(resultType, references);

        for (Parameter parameter : parameters) {
            UserType.addReference(parameter.type(), references);
        }
        return references;
    }

    public List<Parameter> inputs() {
        List<Parameter> inputs = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter.mode().isInput()) {
                inputs.add(parameter);
            }
        }
        return inputs;
    }

    @Override
    public List<Type> parameterTypes() {
        List<Type> types = new ArrayList<>();
        for (Parameter input : inputs()) {
            types.add(input.type());
        }
        return types;
    }

    @Override
    public List<String> parameterNames() {
        List<String> names = new ArrayList<>();
        for (Parameter input : inputs()) {
            names.add(input.name());
        }
        return names;
    }

    @Override
    public List<String> parameterDefaults() {
        List<String> defaults = new ArrayList<>();
        for (Parameter input : inputs()) {
            if (input.defaultSql() != null) {
                defaults.add(input.defaultSql());
            }
        }
        return defaults;
    }

    @Override
    public boolean isVariadic() {
        List<Parameter> inputs = inputs();
        return !inputs.isEmpty() && inputs.getLast().mode() == Mode.VARIADIC;
    }

    @Override
    public List<Routine.Output> outputs() {
        List<Routine.Output> outputs = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter.mode().isOutput()) {
                String column = parameter.name().isEmpty() ? "column" + (outputs.size() + 1) : parameter.name();
                outputs.add(new Routine.Output(column, parameter.type()));
            }
        }
        return outputs;
    }

    /** The input types as messages show them: {@code (integer,text)}. */
    public String describeParameters() {
        StringJoiner types = new StringJoiner(",", "(", ")");
        for (Type type : parameterTypes()) {
            types.add(type.displayName());
        }
        return types.toString();
    }

    // Calls are compared by their routine while planning, and a body can be long.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return oid;
    }

    /** This routine with each of its types replaced. */
    public UserRoutine withTypes(UnaryOperator<Type> replacement) {
        List<Parameter> replaced = new ArrayList<>();
        for (Parameter old : parameters) {
            replaced.add(new Parameter(old.name(), old.mode(), replacement.apply(old.type()), old.defaultSql()));
        }
        return withSignature(replaced, replacement.apply(resultType));
    }

    /** A procedure as CALL sees it: with an argument for each parameter, the output ones too. */
    public UserRoutine asCalled() {
        List<Parameter> all = new ArrayList<>();
        for (Parameter old : parameters) {
            all.add(old.mode() == Mode.OUT ? new Parameter(old.name(), Mode.INOUT, old.type(), null) : old);
        }
        return withSignature(all, resultType);
    }

    public UserRoutine withSignature(List<Parameter> newParameters, Type newResult) {
        Draft draft = new Draft(this);
        draft.parameters = List.copyOf(newParameters);
        draft.resultType = newResult;
        return draft.build();
    }

    /** Whether it was written with RETURN or BEGIN ATOMIC. */
    public boolean hasStandardBody() {
        return language.equals("sql") && StandardBody.isIn(body);
    }

    public UserRoutine withBody(String sql, List<Integer> dependencies) {
        Draft draft = new Draft(this);
        draft.body = sql;
        draft.traits = traits.withDependencies(dependencies);
        return draft.build();
    }

    public UserRoutine withDefault(int number, String sql) {
        Parameter old = parameters.get(number);
        return withSignature(
                Parts.set(parameters, number, new Parameter(old.name(), old.mode(), old.type(), sql)), resultType);
    }

    public UserRoutine withName(int newSchemaOid, String newName) {
        Draft draft = new Draft(this);
        draft.schemaOid = newSchemaOid;
        draft.name = newName;
        return draft.build();
    }

    public UserRoutine with(boolean strict, Volatility newVolatility, Traits newTraits) {
        Draft draft = new Draft(this);
        draft.isStrict = strict;
        draft.volatility = newVolatility;
        draft.traits = newTraits;
        return draft.build();
    }

    /** The components of a copy, while they change. */
    private static final class Draft {
        final UserRoutine original;
        int schemaOid;
        String name;
        List<Parameter> parameters;
        Type resultType;
        boolean isStrict;
        Volatility volatility;
        String body;
        Traits traits;

        Draft(UserRoutine original) {
            this.original = original;
            schemaOid = original.schemaOid;
            name = original.name;
            parameters = original.parameters;
            resultType = original.resultType;
            isStrict = original.isStrict;
            volatility = original.volatility;
            body = original.body;
            traits = original.traits;
        }

        UserRoutine build() {
            return new UserRoutine(
                    original.oid,
                    schemaOid,
                    name,
                    original.kind,
                    parameters,
                    resultType,
                    original.returnsSet,
                    isStrict,
                    volatility,
                    original.language,
                    body,
                    traits);
        }
    }
}
