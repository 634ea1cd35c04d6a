package gajah.sql.system;

import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The catalogs of functions, operators, casts and languages. */
public final class RoutineViews {
    static final int PLPGSQL_OID = 13682;
    static final int PLPGSQL_EXTENSION_OID = 13678;
    private static final int INTERNAL_OID = 12;
    private static final int SQL_OID = 14;

    /** Clients take a cast with an OID from 16384 on for a user's. */
    private static final int FIRST_CAST_OID = 10_000;

    private RoutineViews() {}

    /** All that {@code pg_proc} lists. */
    public static List<Routine> all(Context context) {
        List<Routine> all =
                new ArrayList<>(context.instance().service(Builtins.class).all());
        all.removeIf(routine -> routine.kind() == Routine.Kind.VIEW);
        all.addAll(TypeFacts.of(context).supportFunctions());
        all.addAll(context.catalog().all(UserRoutine.class));
        return all;
    }

    static @Nullable Routine find(Context context, int oid) {
        Routine routine = context.catalog().routine(oid);
        if (routine == null) {
            routine = context.instance().service(Builtins.class).byOid(oid);
        }
        return routine == null
                ? TypeFacts.of(context).supportFunction(oid)
                : routine.kind() == Routine.Kind.VIEW ? null : routine;
    }

    /** The input and the output ones, in the order that they were declared in. */
    public static List<UserRoutine.Parameter> parameters(Routine routine) {
        if (routine instanceof UserRoutine user) {
            return user.parameters();
        }
        List<UserRoutine.Parameter> parameters = new ArrayList<>();
        int count = routine.parameterTypes().size();
        int required = count - routine.parameterDefaults().size();
        for (int i = 0; i < count; i++) {
            parameters.add(new UserRoutine.Parameter(
                    routine.parameterNames().isEmpty()
                            ? ""
                            : routine.parameterNames().get(i),
                    routine.isVariadic() && i == count - 1 ? UserRoutine.Mode.VARIADIC : UserRoutine.Mode.IN,
                    routine.parameterTypes().get(i),
                    i < required ? null : routine.parameterDefaults().get(i - required)));
        }
        routine.outputs()
                .forEach(output -> parameters.add(
                        new UserRoutine.Parameter(output.name(), UserRoutine.Mode.OUT, output.type(), null)));
        return parameters;
    }

    @SystemView("pg_proc(oid oid, proname name, pronamespace oid, proowner oid, prolang oid, procost float4,"
            + " prorows float4, provariadic oid, prosupport regproc, prokind char, prosecdef bool,"
            + " proleakproof bool, proisstrict bool, proretset bool, provolatile char, proparallel char,"
            + " pronargs int2, pronargdefaults int2, prorettype oid, proargtypes oidvector, proallargtypes oid[],"
            + " proargmodes char[], proargnames text[], proargdefaults pg_node_tree, protrftypes oid[],"
            + " prosrc text, probin text, prosqlbody pg_node_tree, proconfig text[], proacl aclitem[]) #1255")
    public static RowSource routines(Context context) {
        return ViewRows.cached(
                context, "pg_proc", rows -> all(context).forEach(routine -> addRoutine(rows, routine, context)));
    }

    private static void addRoutine(ViewRows rows, Routine routine, Context context) {
        Securable function = Securable.ofRoutine(context.catalog(), routine);
        rows.add(
                        routine.oid(),
                        routine.name(),
                        routine.schemaOid(),
                        function.ownerOid(),
                        INTERNAL_OID,
                        1f,
                        routine.returnsSet() ? 1000f : 0f)
                .set("proacl", AclFunctions.of(context, function))
                .set("prokind", Character.toLowerCase(routine.kind().name().charAt(0)))
                .set("proisstrict", routine.isStrict())
                .set("proretset", routine.returnsSet())
                .set(
                        "provolatile",
                        Character.toLowerCase(routine.volatility().name().charAt(0)))
                .set("proparallel", routine.volatility() == Volatility.VOLATILE ? 'u' : 's')
                .set("prorettype", routine.resultType().oid())
                .set("prosrc", routine.name());
        setParameters(rows, routine);
        if (routine instanceof UserRoutine user) {
            UserRoutine.Traits traits = user.traits();
            rows.set(
                            "prolang",
                            switch (user.language()) {
                                case "sql" -> SQL_OID;
                                case "plpgsql" -> PLPGSQL_OID;
                                default -> INTERNAL_OID;
                            })
                    .set("procost", traits.cost())
                    .set("prorows", user.returnsSet() ? traits.rows() : 0f)
                    .set("prosecdef", traits.securityDefiner())
                    .set("proleakproof", traits.leakproof())
                    .set("proparallel", traits.parallel().charAt(0))
                    .set("prosrc", user.hasStandardBody() ? "" : user.body())
                    .set("prosqlbody", user.hasStandardBody() ? "{BODY}" : null)
                    .set(
                            "proconfig",
                            ViewRows.array(
                                    Types.TEXT,
                                    traits.settings().stream()
                                            .map(setting -> setting.name() + "=" + setting.value())
                                            .toList()));
        }
    }

    private static void setParameters(ViewRows rows, Routine routine) {
        List<Type> inputs = routine.parameterTypes();
        List<UserRoutine.Parameter> parameters = parameters(routine);
        rows.set("pronargs", inputs.size())
                .set("pronargdefaults", routine.parameterDefaults().size())
                .set(
                        "proargtypes",
                        ViewRows.vector(
                                Types.OID, inputs.stream().map(Type::oid).toList()));
        if (routine.isVariadic()) {
            Type last = inputs.getLast();
            Type element = switch (last.name()) {
                case "anyarray" -> Types.ANYELEMENT;
                case "anycompatiblearray" -> Types.ANYCOMPATIBLE;
                default -> Objects.requireNonNullElse(last.elementType(), last);
            };
            rows.set("provariadic", element.oid());
        }
        if (parameters.stream().anyMatch(parameter -> parameter.mode() != UserRoutine.Mode.IN)) {
            rows.set(
                            "proallargtypes",
                            ViewRows.array(
                                    Types.OID,
                                    parameters.stream()
                                            .map(parameter -> parameter.type().oid())
                                            .toList()))
                    .set(
                            "proargmodes",
                            ViewRows.array(
                                    Types.CHAR,
                                    parameters.stream()
                                            .map(parameter -> letter(parameter.mode()))
                                            .toList()));
        }
        if (parameters.stream().anyMatch(parameter -> !parameter.name().isEmpty())) {
            rows.set(
                    "proargnames",
                    ViewRows.array(
                            Types.TEXT,
                            parameters.stream().map(UserRoutine.Parameter::name).toList()));
        }
        if (!routine.parameterDefaults().isEmpty()) {
            rows.set("proargdefaults", NodeTrees.of(NodeTrees.Kind.PARAMETER_DEFAULTS, routine.oid()));
        }
    }

    private static char letter(UserRoutine.Mode mode) {
        return switch (mode) {
            case IN -> 'i';
            case OUT -> 'o';
            case INOUT -> 'b';
            case VARIADIC -> 'v';
            case TABLE -> 't';
        };
    }

    /** A built-in aggregate's state is a Java object, and no SQL function works on it. */
    @SystemView("pg_aggregate(aggfnoid regproc, aggkind char, aggnumdirectargs int2, aggtransfn regproc,"
            + " aggfinalfn regproc, aggcombinefn regproc, aggserialfn regproc, aggdeserialfn regproc,"
            + " aggmtransfn regproc, aggminvtransfn regproc, aggmfinalfn regproc, aggfinalextra bool,"
            + " aggmfinalextra bool, aggfinalmodify char, aggmfinalmodify char, aggsortop oid, aggtranstype oid,"
            + " aggtransspace int4, aggmtranstype oid, aggmtransspace int4, agginitval text,"
            + " aggminitval text) #2600")
    public static RowSource aggregates(Context context) {
        return ViewRows.cached(context, "pg_aggregate", rows -> {
            for (Routine routine : all(context)) {
                if (routine.kind() == Routine.Kind.AGGREGATE) {
                    rows.add(routine.oid(), 'n')
                            .set("aggfinalmodify", 'r', 'r')
                            .set("aggtranstype", Types.INTERNAL.oid());
                }
                if (routine instanceof UserRoutine user && user.traits().aggregation() instanceof Aggregation steps) {
                    rows.set("aggtransfn", steps.transitionOid(), steps.finalOid())
                            .set("aggcombinefn", steps.hints().combineOid())
                            .set("aggfinalextra", steps.hints().finalExtra())
                            .set("aggfinalmodify", steps.hints().finalModify())
                            .set(
                                    "aggsortop",
                                    steps.hints().sortOperatorOid(),
                                    steps.stateTypeOid(),
                                    steps.hints().spaceBytes())
                            .set("agginitval", steps.initialState());
                    if (steps.moving() instanceof Aggregation moving) {
                        rows.set("aggmtransfn", moving.transitionOid(), moving.inverseOid(), moving.finalOid())
                                .set("aggmfinalextra", moving.hints().finalExtra())
                                .set("aggmfinalmodify", moving.hints().finalModify())
                                .set(
                                        "aggmtranstype",
                                        moving.stateTypeOid(),
                                        moving.hints().spaceBytes())
                                .set("aggminitval", moving.initialState());
                    }
                }
            }
        });
    }

    /** A built-in operator has its function's OID. */
    @SystemView("pg_operator(oid oid, oprname name, oprnamespace oid, oprowner oid, oprkind char, oprcanmerge bool,"
            + " oprcanhash bool, oprleft oid, oprright oid, oprresult oid, oprcom oid, oprnegate oid,"
            + " oprcode regproc, oprrest regproc, oprjoin regproc) #2617")
    public static RowSource operators(Context context) {
        return ViewRows.cached(context, "pg_operator", rows -> {
            for (Routine routine : context.instance().service(Builtins.class).all()) {
                if (routine.operator() != null) {
                    addOperator(rows, routine.oid(), routine.operator(), Schema.PG_CATALOG_OID, routine);
                }
            }
            for (UserOperator operator : context.catalog().operators()) {
                addOperator(
                        rows,
                        operator.oid(),
                        operator.name(),
                        operator.schemaOid(),
                        context.routine(operator.routineOid()));
                Map<String, String> hints = operator.hints();
                rows.set("oprowner", context.catalog().ownerOid(operator.oid()))
                        .set("oprcanmerge", hints.containsKey("merges"), hints.containsKey("hashes"))
                        .set("oprcom", partner(context, operator, "commutator"), partner(context, operator, "negator"))
                        .set(
                                "oprrest",
                                estimator(context, hints.get("restrict")),
                                estimator(context, hints.get("join")));
            }
        });
    }

    /** Either of a pair may name the other. */
    private static int partner(Context context, UserOperator operator, String role) {
        List<Type> operands = context.routine(operator.routineOid()).parameterTypes();
        for (UserOperator other : context.catalog().operators()) {
            if ((other.name().equals(operator.hints().get(role))
                            || operator.name().equals(other.hints().get(role)))
                    && context.routine(other.routineOid())
                            .parameterTypes()
                            .equals(role.equals("negator") ? operands : operands.reversed())) {
                return other.oid();
            }
        }
        return 0;
    }

    private static int estimator(Context context, @Nullable String name) {
        Routine function =
                name == null ? null : context.instance().service(Builtins.class).function(name);
        return function == null ? 0 : function.oid();
    }

    private static void addOperator(ViewRows rows, int oid, String symbol, int schemaOid, Routine routine) {
        List<Type> operands = routine.parameterTypes();
        boolean joins = routine.sharesOrdering() && "=".equals(routine.operator());
        rows.add(oid, symbol, schemaOid, Role.SUPERUSER_OID, operands.size() == 1 ? 'l' : 'b', joins, joins)
                .set("oprleft", operands.size() == 1 ? 0 : operands.getFirst().oid())
                .set("oprright", operands.getLast().oid())
                .set("oprresult", routine.resultType().oid())
                .set("oprcode", routine.oid());
    }

    @SystemView("pg_cast(oid oid, castsource oid, casttarget oid, castfunc oid, castcontext char,"
            + " castmethod char) #2605")
    public static RowSource casts(Context context) {
        return ViewRows.cached(context, "pg_cast", rows -> {
            int oid = FIRST_CAST_OID;
            for (Cast cast : context.instance().service(Builtins.class).casts()) {
                Routine function = cast.routine();
                rows.add(
                        oid++,
                        cast.source().oid(),
                        cast.target().oid(),
                        function == null ? 0 : function.oid(),
                        Character.toLowerCase(cast.context().name().charAt(0)),
                        function == null ? 'b' : 'f');
            }
            for (UserCast cast : context.catalog().casts()) {
                rows.add(
                        cast.oid(),
                        cast.sourceOid(),
                        cast.targetOid(),
                        Math.max(0, cast.routineOid()),
                        Character.toLowerCase(cast.context().name().charAt(0)),
                        cast.routineOid() == 0 ? 'i' : cast.routineOid() == UserCast.WITHOUT_FUNCTION ? 'b' : 'f');
            }
        });
    }

    @SystemView("pg_language(oid oid, lanname name, lanowner oid, lanispl bool, lanpltrusted bool, lanplcallfoid oid,"
            + " laninline oid, lanvalidator oid, lanacl aclitem[]) #2612")
    public static RowSource languages(Context context) {
        return ViewRows.cached(
                context,
                "pg_language",
                rows -> rows.add(INTERNAL_OID, "internal", Role.SUPERUSER_OID, false, false)
                        .add(SQL_OID, "sql", Role.SUPERUSER_OID, false, true)
                        .set("lanacl", AclFunctions.of(context, SQL_OID))
                        .add(PLPGSQL_OID, "plpgsql", Role.SUPERUSER_OID, true, true)
                        .set("lanacl", AclFunctions.of(context, PLPGSQL_OID)));
    }
}
