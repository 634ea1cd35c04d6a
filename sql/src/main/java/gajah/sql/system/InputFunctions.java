package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.syntax.Parser;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tests whether text is valid input for a type, without failing the statement. */
public final class InputFunctions {
    private InputFunctions() {}

    @Builtin(value = "pg_input_is_valid", volatility = STABLE)
    public static boolean isValid(Context context, byte[] text, String typeName) {
        return refusal(context, text, typeName) == null;
    }

    @Builtin(
            value =
                    "pg_input_error_info(value text, type_name text) -> record(message text, detail text, hint text, sql_error_code text)",
            volatility = STABLE)
    public static RowSource errorInfo(Context context, byte[] text, String typeName) {
        DatabaseException error = refusal(context, text, typeName);
        return error == null
                ? new Rows().add(null, null, null, null)
                : new Rows()
                        .add(
                                error.getMessage(),
                                error.field(DatabaseException.Field.DETAIL),
                                error.field(DatabaseException.Field.HINT),
                                error.code());
    }

    private static @Nullable DatabaseException refusal(Context context, byte[] text, String typeName) {
        SizedType target = Analyzer.type(context, Parser.parseTypeName(typeName));
        try {
            Values value = new Values(1);
            target.type().parse(text, 0, text.length, target.typmod(), context, value, 0);
            target.type().checkDomains(value, 0, context);
            return null;
        } catch (DatabaseException error) {
            // As in PostgreSQL, only a well-formed type name can be merely invalid.
            boolean malformedName = target.type() == Types.REGTYPE
                    && (error.is(SqlState.SYNTAX_ERROR) || error.is(SqlState.INVALID_PARAMETER_VALUE));
            if (error.isFatal() || malformedName || !isAboutInput(error.code())) {
                throw error;
            }
            return error;
        }
    }

    /** Bad data, a broken domain constraint, a name that stands for nothing, or a value past a limit. */
    private static boolean isAboutInput(String code) {
        return Set.of("22", "23", "3F", "42", "54").contains(code.substring(0, 2));
    }
}
