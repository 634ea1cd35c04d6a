package gajah.sql.routine;

import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The signature of a function, built in or defined by a user. Operators and casts are routines too. */
public interface Routine {
    enum Kind {
        FUNCTION,
        AGGREGATE,
        WINDOW,
        PROCEDURE,
        /** A system relation: no arguments, and rows with named columns. */
        VIEW
    }

    /** An output column. */
    record Output(String name, Type type) {}

    int oid();

    default int schemaOid() {
        return Builtins.PG_CATALOG_OID;
    }

    String name();

    Kind kind();

    /** The input parameters, which may be polymorphic. */
    List<Type> parameterTypes();

    /** Empty, or one for each input parameter, with "" for an unnamed one. */
    default List<String> parameterNames() {
        return List.of();
    }

    /** SQL text of the defaults of the last parameters. */
    default List<String> parameterDefaults() {
        return List.of();
    }

    /** Whether the last parameter gathers the remaining arguments. */
    default boolean isVariadic() {
        return false;
    }

    Type resultType();

    boolean returnsSet();

    /** OUT or TABLE columns; empty for a plain result. */
    default List<Output> outputs() {
        return List.of();
    }

    boolean isStrict();

    Volatility volatility();

    /** The symbol of the operator that this routine implements, if any. */
    default @Nullable String operator() {
        return null;
    }

    /** Which comparison of a total order this is, if any. Such a routine is strict. */
    default @Nullable Comparison comparison() {
        return null;
    }

    /**
     * Whether this is a comparison whose two sides are held and ordered alike, as with int4 and int8, or text and name.
     * Then {@code compare}, {@code hash} and {@code appendKey} of either side's type serve the values of both and agree
     * with this routine, so it can drive an index scan or a hash join.
     */
    default boolean sharesOrdering() {
        return false;
    }
}
