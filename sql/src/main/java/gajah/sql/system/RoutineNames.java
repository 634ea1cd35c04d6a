package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.catalog.UserOperator;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Between the names of routines and operators, and their OIDs. */
public final class RoutineNames {
    private RoutineNames() {}

    /** Those that the name can denote, without any that an earlier one on the path hides. */
    private static List<Routine> candidates(Context context, @Nullable String schemaName, String name) {
        Catalog catalog = context.catalog();
        Schema schema = schemaName == null ? null : context.schema(schemaName);
        int[] schemas = schemaName == null
                ? SearchPaths.withoutTemporary(catalog, context.searchPath())
                : schema == null ? new int[0] : new int[] {schema.oid()};
        Map<List<Type>, Routine> found = new LinkedHashMap<>();
        for (int schemaOid : schemas) {
            List<Routine> here =
                    new ArrayList<>(context.instance().service(Builtins.class).functions(schemaOid, name));
            Routine support =
                    schemaOid == Schema.PG_CATALOG_OID ? TypeFacts.of(context).supportFunction(name) : null;
            if (support != null) {
                here.add(support);
            }
            here.addAll(catalog.routines(schemaOid, name));
            here.forEach(routine -> found.putIfAbsent(routine.parameterTypes(), routine));
        }
        return List.copyOf(found.values());
    }

    @Builtin(value = "pg_function_is_visible(oid) #2081", volatility = STABLE)
    public static @Nullable Boolean isVisible(Context context, int oid) {
        Routine routine = RoutineViews.find(context, oid);
        return routine == null
                ? null
                : candidates(context, null, routine.name()).contains(routine);
    }

    static String name(Context context, Routine routine) {
        return ObjectNames.qualified(
                context,
                candidates(context, null, routine.name()).contains(routine),
                routine.schemaOid(),
                routine.name());
    }

    /** The output of regproc: qualified unless the bare name denotes this routine alone. */
    static String uniqueName(Context context, Routine routine) {
        return ObjectNames.qualified(
                context,
                candidates(context, null, routine.name()).equals(List.of(routine)),
                routine.schemaOid(),
                routine.name());
    }

    static String parameterTypes(Context context, Routine routine) {
        StringJoiner types = new StringJoiner(",", "(", ")");
        routine.parameterTypes().forEach(type -> types.add(ObjectNames.typeName(context, type)));
        return types.toString();
    }

    /** The output of regoper or regoperator. */
    static @Nullable String operatorName(Context context, int oid, boolean withOperands) {
        Builtins builtins = context.instance().service(Builtins.class);
        UserOperator defined = context.catalog().object(oid) instanceof UserOperator operator ? operator : null;
        Routine routine = defined == null ? builtins.byOid(oid) : context.routine(defined.routineOid());
        String symbol = defined != null ? defined.name() : routine == null ? null : routine.operator();
        if (routine == null || symbol == null) {
            return null;
        }
        if (defined != null && !isOnPath(context, defined)) {
            symbol = Keywords.quoteIdentifier(context.catalog().schemaName(defined.schemaOid())) + "." + symbol;
        }
        if (!withOperands) {
            return defined != null || builtins.operators(symbol).size() == 1 ? symbol : "pg_catalog." + symbol;
        }
        String operands = parameterTypes(context, routine);
        return symbol + (routine.parameterTypes().size() == 1 ? "(NONE," + operands.substring(1) : operands);
    }

    static boolean isOnPath(Context context, UserOperator operator) {
        return Arrays.stream(context.searchPath()).anyMatch(oid -> oid == operator.schemaOid());
    }

    /** The input of regproc, regprocedure, regoper or regoperator. */
    static int oid(Context context, String text, boolean operator, boolean withTypes) {
        int open = withTypes ? indexOutsideQuotes(text, '(', 0) : text.length();
        if (open < 0) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "expected a left parenthesis");
        }
        QualifiedName name = ObjectNames.usable(context, text.substring(0, open));
        List<Routine> found = new ArrayList<>();
        if (!operator) {
            found.addAll(candidates(context, name.schema(), name.name()));
        } else if (name.schema() == null || name.schema().equals("pg_catalog")) {
            found.addAll(context.instance().service(Builtins.class).operators(name.name()));
        }
        List<Type> types = withTypes ? types(context, text.substring(open + 1).strip(), operator) : null;
        for (UserOperator defined : operator ? context.catalog().operators() : List.<UserOperator>of()) {
            boolean visible = name.schema() == null
                    ? isOnPath(context, defined)
                    : name.schema().equals(context.catalog().schemaName(defined.schemaOid()));
            if (visible
                    && defined.name().equals(name.name())
                    && (types == null
                            ? found.isEmpty()
                            : types.equals(context.routine(defined.routineOid()).parameterTypes()))) {
                return defined.oid();
            }
        }
        if (types != null) {
            found.removeIf(routine -> !routine.parameterTypes().equals(types));
        }
        if (found.isEmpty()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_FUNCTION,
                    operator ? "operator does not exist: " + text : "function \"" + text + "\" does not exist");
        }
        if (found.size() > 1) {
            throw new DatabaseException(
                    SqlState.AMBIGUOUS_FUNCTION,
                    operator
                            ? "more than one operator named " + text
                            : "more than one function named \"" + text + "\"");
        }
        return found.getFirst().oid();
    }

    /** Reads what follows the left parenthesis. */
    private static List<Type> types(Context context, String rest, boolean allowsNone) {
        if (!rest.endsWith(")")) {
            throw new DatabaseException(SqlState.INVALID_TEXT_REPRESENTATION, "expected a right parenthesis");
        }
        String list = rest.substring(0, rest.length() - 1).strip();
        List<Type> types = new ArrayList<>();
        for (int start = 0; !list.isEmpty() && start <= list.length(); ) {
            int comma = indexOutsideQuotes(list, ',', start);
            int end = comma < 0 ? list.length() : comma;
            String item = list.substring(start, end).strip();
            if (!allowsNone || !item.equalsIgnoreCase("none")) {
                types.add(Analyzer.type(context, Parser.parseTypeName(item)).type());
            }
            start = end + 1;
        }
        return types;
    }

    /** Also passes over whatever is in parentheses. */
    private static int indexOutsideQuotes(String text, char wanted, int from) {
        boolean quoted = false;
        int depth = 0;
        for (int i = from; i < text.length(); i++) {
            char next = text.charAt(i);
            quoted ^= next == '"';
            if (!quoted) {
                if (depth == 0 && next == wanted) {
                    return i;
                }
                depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            }
        }
        return -1;
    }
}
