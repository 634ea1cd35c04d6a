package gajah.sql.routine;

import gajah.sql.type.Type;
import java.util.List;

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

    String name();

    Kind kind();

    /** The input parameters, which may be polymorphic. */
    List<Type> parameterTypes();

    /** Empty, or one for each input parameter, with "" for an unnamed one. */
    List<String> parameterNames();

    /** SQL text of the defaults of the last parameters. */
    List<String> parameterDefaults();

    /** Whether the last parameter gathers the remaining arguments. */
    boolean isVariadic();

    Type resultType();

    boolean returnsSet();

    /** OUT or TABLE columns; empty for a plain result. */
    List<Output> outputs();

    boolean isStrict();

    Volatility volatility();
}
