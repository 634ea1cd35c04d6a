package gajah.sql.search;

import gajah.sql.catalog.Column;
import gajah.sql.context.Context;
import gajah.sql.context.TriggerCall;
import gajah.sql.routine.Builtin;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** The trigger functions that keep a tsvector column up to date. */
public final class VectorTrigger {
    private static final int BY_NAME_OID = 3752;
    private static final int BY_COLUMN_OID = 3753;

    private VectorTrigger() {}

    /** What a direct call gets. A trigger goes to {@link #update}. */
    @Builtin({"tsvector_update_trigger() -> trigger #3752", "tsvector_update_trigger_column() -> trigger #3753"})
    @SuppressWarnings("DoNotCallSuggester") // generated code calls it
    public static long calledDirectly(Context context) {
        throw misused();
    }

    /** The arguments name the vector's column, the configuration or its column, and the columns of text. */
    public static Values update(Context context, TriggerCall call, int routineOid) {
        List<String> arguments = call.arguments();
        Values given = call.newRow();
        if (given == null
                || !call.when().equals("BEFORE")
                || arguments.size() < 3
                || (routineOid != BY_NAME_OID && routineOid != BY_COLUMN_OID)) {
            throw misused();
        }
        Object configuration;
        if (routineOid == BY_COLUMN_OID) {
            configuration = given.boxed(column(call, arguments.get(1), Types.REGCONFIG), Types.REGCONFIG);
        } else if (arguments.get(1).contains(".")) {
            configuration = Types.REGCONFIG.parseBoxed(arguments.get(1), Type.NO_TYPMOD, context);
        } else {
            throw DataErrors.invalidParameter(
                    "text search configuration name \"" + arguments.get(1) + "\" must be schema-qualified");
        }
        if (!(configuration instanceof Long oid)) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "configuration column \"" + arguments.get(1) + "\" must not be null");
        }
        int target = column(call, arguments.getFirst(), Types.TSVECTOR);
        List<String> texts = new ArrayList<>();
        for (String name : arguments.subList(2, arguments.size())) {
            if (given.boxed(column(call, name, Types.TEXT), Types.TEXT) instanceof byte[] text) {
                texts.add(Utf8.decode(text));
            }
        }
        Values row = given.resized(given.size());
        row.setObject(target, Language.of(oid.intValue()).vector(texts, 0, context));
        return row;
    }

    private static int column(TriggerCall call, String name, Type wanted) {
        for (int position = 0; position < call.columns().size(); position++) {
            Column column = call.columns().get(position);
            if (column.name().equals(name)) {
                Type type = column.type().baseType().bare();
                if (type != wanted && !(wanted == Types.TEXT && (type == Types.VARCHAR || type == Types.CITEXT))) {
                    throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH, "column \"" + name + "\" is not of type " + wanted);
                }
                return position;
            }
        }
        throw new DatabaseException(SqlState.UNDEFINED_COLUMN, "column \"" + name + "\" does not exist");
    }

    private static DatabaseException misused() {
        return new DatabaseException(
                SqlState.E_R_I_E_TRIGGER_PROTOCOL_VIOLATED,
                "tsvector_update_trigger must be fired before each row of an INSERT or UPDATE, with at least three arguments");
    }
}
