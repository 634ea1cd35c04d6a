package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalogs of types. */
public final class TypeViews {

    private TypeViews() {}

    @SystemView("pg_type(oid oid, typname name, typnamespace oid, typowner oid, typlen int2, typbyval bool,"
            + " typtype char, typcategory char, typispreferred bool, typisdefined bool, typdelim char,"
            + " typrelid oid, typsubscript regproc, typelem oid, typarray oid, typinput regproc, typoutput regproc,"
            + " typreceive regproc, typsend regproc, typmodin regproc, typmodout regproc, typanalyze regproc,"
            + " typalign char, typstorage char, typnotnull bool, typbasetype oid, typtypmod int4, typndims int4,"
            + " typcollation oid, typdefaultbin pg_node_tree, typdefault text, typacl aclitem[]) #1247")
    public static RowSource types(Context context) {
        return ViewRows.cached(context, "pg_type", rows -> {
            TypeFacts facts = TypeFacts.of(context);
            int wanted = rows.subject().oid();
            CatalogObject only = context.catalog().definer(wanted);
            Types.all().stream()
                    .filter(type -> wanted == 0 || type.oid() == wanted)
                    .forEach(type -> addType(rows, type, Schema.PG_CATALOG_OID, facts, context));
            for (CatalogObject definer : wanted == 0
                    ? CatalogCache.objects(context)
                    : Stream.ofNullable(only).toList()) {
                Type type = Catalog.typeOf(definer);
                if (type != null) {
                    int schemaOid = context.catalog().schemaOf(type);
                    addType(rows, type, schemaOid, facts, context);
                    setOwnColumns(rows, definer);
                    addType(rows, Types.arrayOf(type), schemaOid, facts, context);
                }
            }
        });
    }

    private static void addType(ViewRows rows, Type type, int schemaOid, TypeFacts facts, Context context) {
        Type element = type.elementType();
        Type array = type.arrayType();
        int[] functions = facts.functionOids(type);
        rows.add(
                        type.oid(),
                        type.name(),
                        schemaOid,
                        context.catalog().ownerOid(type.oid()),
                        type.declaredLength(),
                        TypeFacts.isPassedByValue(type))
                .set("typacl", AclFunctions.of(context, type.oid()))
                .set("typtype", kind(type))
                .set("typcategory", type.category())
                .set("typispreferred", type.isPreferred())
                .set("typisdefined", !(type instanceof ShellType))
                .set("typdelim", ',')
                .set("typarray", array == null ? 0 : array.oid())
                .set("typinput", functions[0], functions[1], functions[2], functions[3], functions[4], functions[5])
                .set("typalign", facts.alignment(type))
                .set("typstorage", facts.storage(type))
                .set("typtypmod", Type.NO_TYPMOD)
                .set("typcollation", Collations.oidOf(type));
        if (element != null) {
            rows.set("typsubscript", facts.functionOid("array_subscript_handler"))
                    .set("typelem", element.oid());
        }
    }

    private static void setOwnColumns(ViewRows rows, CatalogObject definer) {
        if (!(definer instanceof UserType defined)) {
            rows.set("typrelid", definer.oid());
        } else if (defined.type() instanceof CompositeType) {
            rows.set("typrelid", defined.relationOid());
        } else if (defined.type() instanceof DomainType domain) {
            rows.set("typnotnull", defined.rules().notNull() != null)
                    .set("typbasetype", domain.underlying().oid())
                    .set("typtypmod", domain.underlyingTypmod())
                    .set("typndims", domain.underlying().isPlainArray() ? 1 : 0);
            StoredExpression value = defined.rules().defaultValue();
            if (value != null) {
                rows.set("typdefaultbin", NodeTrees.of(NodeTrees.Kind.DOMAIN_DEFAULT, defined.oid()))
                        .set("typdefault", value.sql());
            }
        }
    }

    private static char kind(Type type) {
        return switch (type) {
            case DomainType domain -> 'd';
            case EnumType enumeration -> 'e';
            case CompositeType row -> 'c';
            case RangeType range -> 'r';
            case MultirangeType ranges -> 'm';
            default -> type.category() == TypeCategory.PSEUDO || type.category() == TypeCategory.UNKNOWN ? 'p' : 'b';
        };
    }

    @SystemView("pg_enum(oid oid, enumtypid oid, enumsortorder float4, enumlabel name) #3501")
    public static RowSource enumLabels(Context context) {
        return ViewRows.cached(context, "pg_enum", rows -> {
            for (UserType defined : context.catalog().all(UserType.class)) {
                if (defined.type() instanceof EnumType type) {
                    addLabels(rows, type);
                }
            }
        });
    }

    /** Labels are numbered as they were added, each in the middle of its neighbours, unless floats run out. */
    private static void addLabels(ViewRows rows, EnumType type) {
        List<EnumType.Label> byAge = new ArrayList<>(type.labels());
        byAge.sort(Comparator.comparingInt(EnumType.Label::oid));
        TreeMap<Long, Float> places = new TreeMap<>();
        for (EnumType.Label label : byAge) {
            Map.Entry<Long, Float> before = places.lowerEntry(label.key());
            Map.Entry<Long, Float> after = places.higherEntry(label.key());
            float place = after == null
                    ? (before == null ? 1 : before.getValue() + 1)
                    : before == null ? after.getValue() - 1 : (before.getValue() + after.getValue()) / 2;
            places.put(label.key(), place);
            if ((before != null && place == before.getValue()) || (after != null && place == after.getValue())) {
                int number = 0;
                for (Map.Entry<Long, Float> entry : places.entrySet()) {
                    entry.setValue((float) ++number);
                }
            }
        }
        byAge.forEach(label -> rows.add(label.oid(), type.oid(), places.get(label.key()), label.name()));
    }

    @SystemView("pg_range(rngtypid oid, rngsubtype oid, rngmultitypid oid, rngcollation oid, rngsubopc oid,"
            + " rngcanonical regproc, rngsubdiff regproc) #3541")
    public static RowSource ranges(Context context) {
        Rows rows = new Rows();
        List<Type> types = new ArrayList<>(Types.all());
        context.catalog().all(UserType.class).forEach(defined -> types.add(defined.type()));
        for (Type type : types) {
            if (type instanceof RangeType range) {
                rows.add(
                        range.oid(),
                        range.subtype().oid(),
                        range.multirange().oid(),
                        Collations.oidOf(range.subtype()),
                        TypeFacts.of(context).operatorClassOid(AccessMethodViews.BTREE_OID, range.subtype(), null),
                        range.traits().canonicalOid(),
                        range.traits().differenceOid());
            }
        }
        return rows;
    }

    @Builtin(value = "pg_basetype(regtype) -> regtype #6315", volatility = Volatility.STABLE)
    public static @Nullable Integer baseType(Context context, int oid) {
        Type type = context.catalog().type(oid);
        return type == null ? null : type.baseType().oid();
    }
}
