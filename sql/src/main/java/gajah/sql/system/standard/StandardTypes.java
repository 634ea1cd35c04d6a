package gajah.sql.system.standard;

import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCollation;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.system.Collations;
import gajah.sql.system.ViewRows;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Collation;
import gajah.sql.type.NameType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How the SQL standard describes a type: the columns that several views of information_schema share, and their
 * functions.
 */
public final class StandardTypes {
    /** The typmod of a string or a numeric is this much more than what it packs. */
    private static final int TYPMOD_OFFSET = 4;

    private static final int MAX_BYTES_PER_CHARACTER = 4;
    private static final int MAX_TEXT_BYTES = 1 << 30;
    private static final int MAX_SECOND_DIGITS = 6;
    private static final int LOW_HALF = 0xFFFF;

    private StandardTypes() {}

    /** Sets {@code data_type}, and the three columns that name the type and begin with the prefix. */
    static void name(ViewRows rows, String prefix, Context context, Type type) {
        int schemaOid = context.catalog().schemaOf(type);
        rows.set(
                "data_type",
                type.elementType() != null
                        ? "ARRAY"
                        : schemaOid == Schema.PG_CATALOG_OID ? type.displayName() : "USER-DEFINED");
        StandardViews.setName(rows, prefix + "_catalog", context, schemaOid, type.name());
    }

    /** Sets the three columns that name the collation, unless it is the default. */
    static void collation(ViewRows rows, Context context, Type type) {
        int oid = Collations.oidOf(type);
        if (oid != 0
                && oid != Collation.DEFAULT.oid()
                && Collations.find(context, oid) instanceof Collation collation) {
            int schemaOid = context.catalog().object(oid) instanceof UserCollation defined
                    ? defined.schemaOid()
                    : Schema.PG_CATALOG_OID;
            StandardViews.setName(rows, "collation_catalog", context, schemaOid, collation.name());
        }
    }

    /** Sets the columns for lengths and precisions. */
    static void measure(ViewRows rows, Type type, int typmod) {
        int oid = type.oid();
        rows.set("character_maximum_length", maxLength(oid, typmod))
                .set("character_octet_length", octetLength(oid, typmod))
                .set("numeric_precision", precision(oid, typmod))
                .set("numeric_precision_radix", radix(oid, typmod))
                .set("numeric_scale", scale(oid, typmod))
                .set("datetime_precision", secondDigits(oid, typmod))
                .set("interval_type", intervalFields(oid, typmod));
    }

    private static String builtinName(int oid) {
        Type type = Types.byOid(oid);
        return type == null ? "" : type.name();
    }

    @Builtin("information_schema._pg_char_max_length(typid oid, typmod int4) #13333")
    public static @Nullable Integer maxLength(int oid, int typmod) {
        return typmod < 0
                ? null
                : switch (builtinName(oid)) {
                    case "bpchar", "varchar" -> typmod - TYPMOD_OFFSET;
                    case "bit", "varbit" -> typmod;
                    default -> null;
                };
    }

    @Builtin("information_schema._pg_char_octet_length(typid oid, typmod int4) #13334")
    public static @Nullable Integer octetLength(int oid, int typmod) {
        return switch (builtinName(oid)) {
            case "text", "bpchar", "varchar" ->
                typmod < 0 ? MAX_TEXT_BYTES : (typmod - TYPMOD_OFFSET) * MAX_BYTES_PER_CHARACTER;
            default -> null;
        };
    }

    @Builtin("information_schema._pg_numeric_precision(typid oid, typmod int4) #13336")
    public static @Nullable Integer precision(int oid, int typmod) {
        return switch (builtinName(oid)) {
            case "int2" -> Short.SIZE;
            case "int4" -> Integer.SIZE;
            case "int8" -> Long.SIZE;
            case "float4" -> Float.PRECISION;
            case "float8" -> Double.PRECISION;
            case "numeric" -> typmod < 0 ? null : (typmod - TYPMOD_OFFSET) >>> Short.SIZE;
            default -> null;
        };
    }

    @Builtin("information_schema._pg_numeric_precision_radix(typid oid, typmod int4) #13337")
    public static @Nullable Integer radix(int oid, int typmod) {
        return switch (builtinName(oid)) {
            case "int2", "int4", "int8", "float4", "float8" -> 2;
            case "numeric" -> 10;
            default -> null;
        };
    }

    @Builtin("information_schema._pg_numeric_scale(typid oid, typmod int4) #13338")
    public static @Nullable Integer scale(int oid, int typmod) {
        return switch (builtinName(oid)) {
            case "int2", "int4", "int8" -> 0;
            case "numeric" -> typmod < 0 ? null : (typmod - TYPMOD_OFFSET) & LOW_HALF;
            default -> null;
        };
    }

    @Builtin("information_schema._pg_datetime_precision(typid oid, typmod int4) #13339")
    public static @Nullable Integer secondDigits(int oid, int typmod) {
        return switch (builtinName(oid)) {
            case "date" -> 0;
            case "time", "timetz", "timestamp", "timestamptz", "interval" ->
                Math.min(typmod & LOW_HALF, MAX_SECOND_DIGITS);
            default -> null;
        };
    }

    @Builtin("information_schema._pg_interval_type(typid oid, mod int4) #13340")
    public static @Nullable String intervalFields(int oid, int typmod) {
        String name = oid == Types.INTERVAL.oid() ? Types.INTERVAL.displayName(typmod) : "";
        return name.contains(" ") ? name.substring(name.indexOf(' ') + 1).toUpperCase(Locale.ROOT) : null;
    }

    /** Each element of a one-dimensional array, with its place from 1. */
    @Builtin("information_schema._pg_expandarray(anyarray) -> table(x anyelement, n int4) #13329")
    public static RowSource expand(ArrayValue array) {
        Rows rows = new Rows();
        for (int i = 0; i < array.size(); i++) {
            rows.add(array.boxed(i), i + 1);
        }
        return rows;
    }

    /** A routine's {@code specific_name}. */
    @Builtin("nameconcatoid(name, oid) -> name #266")
    public static String specificName(String name, int oid) {
        String suffix = "_" + Integer.toUnsignedString(oid);
        byte[] bytes = Utf8.encode(name);
        return Utf8.decode(bytes, 0, Utf8.clip(bytes, 0, bytes.length, NameType.MAX_BYTES - suffix.length())) + suffix;
    }
}
