package gajah.sql.system;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;

/** {@code pg_type}, and the facts of PostgreSQL's own storage that clients read there. */
public final class TypeViews {
    private static final int DEFAULT_COLLATION_OID = 100;
    private static final int C_COLLATION_OID = 950;

    private TypeViews() {}

    @SystemView("pg_type(oid oid, typname name, typnamespace oid, typowner oid, typlen int2, typbyval bool,"
            + " typtype char, typcategory char, typispreferred bool, typisdefined bool, typdelim char, typrelid oid,"
            + " typsubscript text, typelem oid, typarray oid, typinput text, typoutput text, typreceive text,"
            + " typsend text, typmodin text, typmodout text, typanalyze text, typalign char, typstorage char,"
            + " typnotnull bool, typbasetype oid, typtypmod int4, typndims int4, typcollation oid,"
            + " typdefaultbin text, typdefault text, typacl text[]) #1247")
    public static RowSource types() {
        Rows rows = new Rows();
        for (Type type : Types.all()) {
            Type element = type.elementType();
            Type array = type.arrayType();
            boolean pseudo = type.category() == 'P' || type.category() == 'X';
            String io = functionPrefix(type);
            rows.add(
                    type.oid(),
                    type.name(),
                    Schema.PG_CATALOG_OID,
                    Role.SUPERUSER_OID,
                    type.declaredLength(),
                    isPassedByValue(type),
                    pseudo ? 'p' : 'b',
                    type.category(),
                    type.isPreferred(),
                    true,
                    ',',
                    0,
                    element == null ? "-" : "array_subscript_handler",
                    element == null ? 0 : element.oid(),
                    array == null ? 0 : array.oid(),
                    io + "in",
                    io + "out",
                    io + "recv",
                    io + "send",
                    "-",
                    "-",
                    "-",
                    alignment(type),
                    letter(Column.Storage.defaultFor(type)),
                    false,
                    0,
                    Type.NO_TYPMOD,
                    0,
                    collationOid(type),
                    null,
                    null,
                    null);
        }
        return rows;
    }

    /** PostgreSQL's older types have names such as int4in, and the others such as date_in. */
    private static String functionPrefix(Type type) {
        if (type.elementType() != null) {
            return "array_";
        }
        boolean underscore = "DTP".indexOf(type.category()) >= 0
                || List.of(Types.NUMERIC, Types.UUID, Types.PG_LSN).contains(type);
        return underscore ? type.name() + "_" : type.name();
    }

    static boolean isPassedByValue(Type type) {
        return List.of(1, 2, 4, 8).contains(type.declaredLength());
    }

    static char alignment(Type type) {
        if (type.elementType() != null) {
            return alignment(type.elementType()) == 'd' ? 'd' : 'i';
        }
        return switch (type.declaredLength()) {
            case -1, 4 -> 'i';
            case 2, 6 -> 's';
            case 8 -> 'd';
            default -> type.category() == 'T' ? 'd' : 'c';
        };
    }

    static int collationOid(Type type) {
        Type element = type.elementType() == null ? type : type.elementType();
        if (element.category() != 'S') {
            return 0;
        }
        return element.oid() == Types.NAME.oid() ? C_COLLATION_OID : DEFAULT_COLLATION_OID;
    }

    static char letter(Column.Storage storage) {
        return switch (storage) {
            case PLAIN -> 'p';
            case MAIN -> 'm';
            case EXTERNAL -> 'e';
            case EXTENDED -> 'x';
        };
    }
}
