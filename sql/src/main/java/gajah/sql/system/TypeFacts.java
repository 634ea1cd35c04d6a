package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.type.AliasType;
import gajah.sql.type.BaseType;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL's catalogs say of how it handles each type. Gajah has no use for it, but clients read it. */
final class TypeFacts {
    record OperatorClass(
            int oid, String name, int methodOid, int familyOid, String familyName, Type type, boolean isDefault) {}

    // Columns of types.txt.
    private static final int ALIGNMENT = 1;
    private static final int STORAGE = 2;
    private static final int FIRST_FUNCTION = 3;

    private final Builtins builtins;
    private final Map<String, String[]> byTypeName = new HashMap<>();
    private final Map<Integer, Routine> functionsByOid = new TreeMap<>();
    private final Map<String, Routine> functionsByName = new HashMap<>();
    private final List<OperatorClass> operatorClasses = new ArrayList<>();

    /** Leaves out all that concerns a type that is not built. */
    private TypeFacts(Builtins builtins) {
        this.builtins = builtins;
        FactFile.read("types.txt").forEach(line -> byTypeName.put(line[0], line));
        for (String[] line : FactFile.read("support-functions.txt")) {
            List<Type> types = Arrays.stream(line)
                    .skip(2)
                    .map(Types::byName)
                    .filter(Objects::nonNull)
                    .toList();
            if (types.size() == line.length - 2) {
                int oid = Integer.parseInt(line[0]);
                Routine function = new SupportFunction(oid, line[1], types.getFirst(), types.subList(1, types.size()));
                functionsByOid.put(oid, function);
                functionsByName.put(line[1], function);
            }
        }
        for (String[] line : FactFile.read("operator-classes.txt")) {
            Type type = Types.byName(line[5]);
            if (type != null) {
                operatorClasses.add(new OperatorClass(
                        Integer.parseInt(line[0]),
                        line[1],
                        Integer.parseInt(line[2]),
                        Integer.parseInt(line[3]),
                        line[4],
                        type,
                        line[6].equals("t")));
            }
        }
    }

    static TypeFacts of(Context context) {
        return CatalogCache.constant(
                context, "type facts", () -> new TypeFacts(context.instance().service(Builtins.class)));
    }

    static boolean isPassedByValue(Type type) {
        return List.of(1, 2, 4, 8).contains(type.declaredLength());
    }

    /** The line of the built-in type that stands for this one. */
    private String[] line(Type declared) {
        Type type = BaseType.representationOf(declared);
        String name = switch (type) {
            case CompositeType row -> "record";
            case EnumType enumeration -> "anyenum";
            case ShellType shell -> "void";
            case RangeType range when range.oid() >= Catalog.FIRST_USER_OID -> "numrange";
            case MultirangeType ranges when ranges.oid() >= Catalog.FIRST_USER_OID -> "nummultirange";
            default -> type == Types.CITEXT || type == Types.HSTORE ? "text" : type.name();
        };
        return Objects.requireNonNull(byTypeName.get(type.isPlainArray() ? "anyarray" : name), name);
    }

    char alignment(Type declared) {
        Type element = declared.baseType().elementType();
        if (element != null) {
            return alignment(element) == 'd' ? 'd' : 'i';
        }
        return line(declared)[ALIGNMENT].charAt(0);
    }

    char storage(Type type) {
        return line(type)[STORAGE].charAt(0);
    }

    /** The OIDs of its input, output, receive, send, typmod input and typmod output functions. */
    int[] functionOids(Type type) {
        Type element = type.elementType();
        if (type instanceof DomainType) {
            int[] base = functionOids(type.baseType());
            return new int[] {functionOid("domain_in"), base[1], functionOid("domain_recv"), base[3], 0, 0};
        } else if (element != null && type.isPlainArray()) {
            int[] oids = functionOids(element);
            return shared("array", oids[4], oids[5]);
        } else if (type instanceof BaseType base) {
            return base.traits().functionOids().stream()
                    .mapToInt(Integer::intValue)
                    .toArray();
        } else if (type instanceof EnumType) {
            return shared("enum", 0, 0);
        }
        return Arrays.stream(line(type))
                .skip(FIRST_FUNCTION)
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private int[] shared(String prefix, int typmodInput, int typmodOutput) {
        return new int[] {
            functionOid(prefix + "_in"),
            functionOid(prefix + "_out"),
            functionOid(prefix + "_recv"),
            functionOid(prefix + "_send"),
            typmodInput,
            typmodOutput
        };
    }

    int functionOid(String name) {
        return (functionsByName.get(name) instanceof Routine listed
                        ? listed
                        : builtins.functions(name).getFirst())
                .oid();
    }

    List<Routine> supportFunctions() {
        return functionsByOid.values().stream()
                .filter(SupportFunction.class::isInstance)
                .toList();
    }

    @Nullable
    Routine supportFunction(int oid) {
        return functionsByOid.get(oid) instanceof SupportFunction function ? function : null;
    }

    @Nullable
    Routine supportFunction(String name) {
        return functionsByName.get(name) instanceof SupportFunction function ? function : null;
    }

    List<OperatorClass> operatorClasses() {
        return operatorClasses;
    }

    /** That of the class with the name, or with no name of the type's default. */
    int operatorClassOid(int methodOid, Type declared, @Nullable String name) {
        Type type = declared.baseType();
        String typeName = switch (type) {
            case EnumType enumeration -> "anyenum";
            case CompositeType row -> "record";
            case RangeType range -> "anyrange";
            case MultirangeType ranges -> "anymultirange";
            case AliasType alias -> "oid";
            default ->
                switch (type.name()) {
                    case "varchar" -> "text";
                    case "cidr" -> "inet";
                    default -> type.elementType() == null ? type.name() : "anyarray";
                };
        };
        for (OperatorClass entry : operatorClasses) {
            if (entry.methodOid() == methodOid
                    && (name == null
                            ? entry.isDefault() && entry.type().name().equals(typeName)
                            : entry.name().equals(name))) {
                return entry.oid();
            }
        }
        return 0;
    }
}
