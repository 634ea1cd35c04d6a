package gajah.sql.command.common;

import gajah.sql.catalog.Index;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each access method allows, and which types it takes under which operator classes. */
public final class IndexMethods {
    private IndexMethods() {}

    public static Index.Method named(String name) {
        for (Index.Method method : Index.Method.values()) {
            if (method.label().equals(name)) {
                return method;
            }
        }
        throw Errors.missing(SqlState.UNDEFINED_OBJECT, "access method", name);
    }

    /** The method of the new index, which must allow all that is asked. */
    public static Index.Method of(Definition.CreateIndex create) {
        Index.Method method = named(create.method());
        if (method != Index.Method.BTREE) {
            refuseIf(create.unique(), method, "unique indexes");
            refuseIf(
                    !create.include().isEmpty() && method != Index.Method.GIST && method != Index.Method.SPGIST,
                    method,
                    "included columns");
            requireKeyCount(method, create.keys().size());
            for (IndexElement key : create.keys()) {
                refuseIf(key.descending(), method, "ASC/DESC options");
                refuseIf(key.nulls() != SortItem.Nulls.DEFAULT, method, "NULLS FIRST/LAST options");
            }
        }
        return method;
    }

    public static void requireKeyCount(Index.Method method, int keys) {
        refuseIf(
                keys > 1 && (method == Index.Method.HASH || method == Index.Method.SPGIST),
                method,
                "multicolumn indexes");
    }

    public static void refuseIf(boolean asked, Index.Method method, String feature) {
        if (asked) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "access method " + Errors.quote(method.label()) + " does not support " + feature);
        }
    }

    /** Fails unless the method has a class for the key's type. */
    public static void requireClass(Context context, Index.Method method, Index.Key key, Type declared) {
        Type type = declared.baseType();
        if (key.operatorClass() == null
                && (isSpatial(method, type)
                        || ((type == Types.TSVECTOR || type == Types.HSTORE)
                                && (method == Index.Method.GIN || method == Index.Method.GIST)))) {
            return;
        }
        if (key.operatorClass() != null) {
            // The classes of pg_trgm take what those of text take.
            operatorClass(
                    key.classOid() == 0 ? method : Index.Method.BTREE,
                    key.classOid() == 0 ? key.operatorClass() : "text_ops",
                    key.classOid() != 0 && type == Types.CITEXT ? Types.TEXT : type.bare());
            return;
        }
        boolean range = type.category() == TypeCategory.RANGE;
        boolean plain = !range
                && type.elementType() == null
                && type.category() != TypeCategory.COMPOSITE
                && type != Types.JSONB;
        boolean known = switch (method) {
            case BTREE, HASH -> true;
            case GIN ->
                type == Types.JSONB
                        || type.elementType() != null
                        || (plain && context.catalog().extension("btree_gin") != null);
            case GIST -> range || (plain && context.catalog().extension("btree_gist") != null);
            case SPGIST -> range || type.category() == TypeCategory.STRING || type.category() == TypeCategory.NETWORK;
            case BRIN -> range || plain;
        };
        if (!known) {
            throw noDefaultClass(declared, method.label());
        }
    }

    /** Such a key needs no order of its own. */
    public static boolean isSpatial(Index.Method method, Type type) {
        return type.baseType() == Types.POINT && (method == Index.Method.GIST || method == Index.Method.SPGIST);
    }

    public static DatabaseException noDefaultClass(Type type, String method) {
        return new DatabaseException(
                        SqlState.UNDEFINED_OBJECT,
                        "data type " + type + " has no default operator class for access method "
                                + Errors.quote(method))
                .hint(
                        "You must specify an operator class for the index or define a default operator class for the data type.");
    }

    /**
     * Null for the type's default. Text is in code-point order already, which is all that the pattern classes ask for.
     */
    public static @Nullable String operatorClass(Index.Method method, String name, Type type) {
        if (type == Types.HSTORE && name.equals(method.label() + "_hstore_ops")) {
            return null;
        }
        String family = name.replaceFirst(
                switch (method) {
                    case BTREE, HASH -> "(_pattern)?_ops$";
                    case GIN -> "(?<=^jsonb)_path_ops$|_ops$";
                    case GIST -> "^gist_(.*)_ops$|^(range|multirange|inet|point|tsvector)_ops$";
                    case SPGIST -> "_ops$";
                    case BRIN -> "_(minmax|minmax_multi|bloom|inclusion)_ops$";
                },
                method == Index.Method.GIST ? "$1$2" : "");
        String own = family(type);
        boolean forText = List.of("text", "varchar").contains(family);
        if (family.equals(name)
                || !(family.equals(own)
                        || Types.byName(family) != null
                        || List.of("array", "enum", "range", "multirange").contains(family))) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "operator class " + Errors.quote(name) + " does not exist for access method "
                            + Errors.quote(method.label()));
        }
        if (!family.equals(own) && !(forText && own.equals("text"))) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH,
                    "operator class " + Errors.quote(name) + " does not accept data type " + type);
        }
        boolean isDefault = switch (method) {
            case GIST -> !name.equals("inet_ops");
            case BRIN ->
                name.equals(own
                        + (type.category() == TypeCategory.RANGE || type.category() == TypeCategory.NETWORK
                                ? "_inclusion_ops"
                                : "_minmax_ops"));
            default -> name.equals(own + "_ops");
        };
        return isDefault ? null : name;
    }

    private static String family(Type type) {
        if (type.elementType() != null) {
            return "array";
        }
        return switch (type.category()) {
            case TypeCategory.ENUM -> "enum";
            case TypeCategory.COMPOSITE -> "record";
            case TypeCategory.NETWORK -> "inet";
            case TypeCategory.RANGE -> type instanceof RangeType ? "range" : "multirange";
            default -> type == Types.VARCHAR ? "text" : type.name();
        };
    }
}
