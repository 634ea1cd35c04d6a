package gajah.sql.routine;

import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the built-ins of several modules. Thread-safe. Each routine is one object, made when it is first asked for. */
public final class Builtins {
    public static final int PG_CATALOG_OID = 11;
    public static final int INFORMATION_SCHEMA_OID = 13328;
    private static final int FIRST_SYSTEM_VIEW_OID = 10_000;

    private final List<BuiltinIndex> indexes;
    private final Map<Integer, BuiltinRoutine> byOid = new ConcurrentHashMap<>();
    /** Holds only keys that were found, so that users cannot grow it. */
    private final Map<String, List<BuiltinRoutine>> byKey = new ConcurrentHashMap<>();

    /** Some keys that were not found, such as the names of users' tables and functions. A race costs only time. */
    private final @Nullable String[] absent = new String[256];

    private final Map<Long, Optional<Cast>> casts = new ConcurrentHashMap<>();

    public Builtins(List<BuiltinIndex> indexes) {
        this.indexes = List.copyOf(indexes);
    }

    /** Whether PostgreSQL has this system relation as a table, and not as a view. */
    public static boolean isCatalogTable(Routine view) {
        return view.oid() < FIRST_SYSTEM_VIEW_OID;
    }

    /** The functions and aggregates of this name. */
    public List<BuiltinRoutine> functions(String name) {
        return inSchema("f ", PG_CATALOG_OID, name);
    }

    /** Those that a user can name. Only the two system schemas have any. */
    public List<BuiltinRoutine> functions(int schemaOid, String name) {
        return isPartOfSyntax(name) ? List.of() : inSchema("f ", schemaOid, name);
    }

    /** These trust the analyzer for their arguments, and must not stand in the way of a user's function of the name. */
    private static boolean isPartOfSyntax(String name) {
        return switch (name) {
            case "ancestor_row",
                    "array_assign",
                    "array_assign_slice",
                    "array_slice",
                    "array_subscript",
                    "check_domains",
                    "jsonb_assign",
                    "jsonb_subscript",
                    "make_row",
                    "name_subscript",
                    "point_assign",
                    "point_subscript",
                    "record_assign",
                    "record_field",
                    "reinterpret" -> true;
            default -> false;
        };
    }

    private List<BuiltinRoutine> inSchema(String kind, int schemaOid, String name) {
        if (schemaOid == PG_CATALOG_OID && name.indexOf('.') < 0) {
            return routines(kind.concat(name));
        }
        return schemaOid == INFORMATION_SCHEMA_OID ? routines(kind + "information_schema." + name) : List.of();
    }

    /** What CREATE EXTENSION enters in the catalog. */
    public List<BuiltinRoutine> extensionFunctions(String extension) {
        return routines("x " + extension);
    }

    /** The operators of this symbol: prefix ones have one parameter, infix ones two. */
    public List<BuiltinRoutine> operators(String symbol) {
        return routines("o " + symbol);
    }

    /** The function with exactly these parameter types. */
    public @Nullable BuiltinRoutine function(String name, Type... parameterTypes) {
        return exactly(functions(name), parameterTypes);
    }

    /** The operator with exactly these operand types. */
    public @Nullable BuiltinRoutine operator(String symbol, Type... operandTypes) {
        return exactly(operators(symbol), operandTypes);
    }

    public @Nullable BuiltinRoutine view(int schemaOid, String name) {
        List<BuiltinRoutine> found = inSchema("v ", schemaOid, name);
        return found.isEmpty() ? null : found.getFirst();
    }

    /** The declared cast between two different types. Casts through text and between arrays are the analyzer's. */
    public @Nullable Cast cast(Type source, Type target) {
        return source.oid() == target.oid() ? null : declaredCast(source, target);
    }

    /** The routine that applies a typmod to a value of the type, called as a {@link Cast}'s routine is. */
    public @Nullable BuiltinRoutine lengthCoercion(Type type) {
        Cast cast = declaredCast(type, type);
        return cast == null ? null : cast.routine();
    }

    public @Nullable BuiltinRoutine byOid(int oid) {
        BuiltinRoutine routine = byOid.get(oid);
        for (int i = 0; routine == null && i < indexes.size(); i++) {
            String entry = indexes.get(i).find("r " + oid);
            if (entry != null) {
                byOid.putIfAbsent(oid, new IndexedRoutine(indexes.get(i), oid, entry));
                routine = byOid.get(oid);
            }
        }
        return routine;
    }

    /** Every routine and view that is not of an extension, by OID. Reads all indexes in full. */
    public List<BuiltinRoutine> all() {
        List<BuiltinRoutine> all = new ArrayList<>();
        for (BuiltinIndex index : indexes) {
            for (String oid : index.keys("r ")) {
                all.add(listed(oid));
            }
        }
        all.removeIf(routine -> ((IndexedRoutine) routine).isInExtension() || isPartOfSyntax(routine.name()));
        all.sort(Comparator.comparingInt(Routine::oid));
        return all;
    }

    /** Every system view, by name. */
    public List<BuiltinRoutine> views() {
        List<BuiltinRoutine> views = new ArrayList<>();
        for (BuiltinIndex index : indexes) {
            for (String name : index.keys("v ")) {
                views.addAll(routines("v " + name));
            }
        }
        views.sort(Comparator.comparing(Routine::name));
        return views;
    }

    /** Every declared cast, those that apply a typmod too. */
    public List<Cast> casts() {
        List<Cast> casts = new ArrayList<>();
        for (BuiltinIndex index : indexes) {
            for (String pair : index.keys("c ")) {
                String[] names = pair.split(" ", -1);
                casts.add(Objects.requireNonNull(
                        declaredCast(IndexedRoutine.type(names[0]), IndexedRoutine.type(names[1]))));
            }
        }
        return casts;
    }

    private BuiltinRoutine listed(String oid) {
        return Objects.requireNonNull(byOid(Integer.parseInt(oid)));
    }

    /** Choosing among overloads asks about many pairs, most of which have no cast. */
    private @Nullable Cast declaredCast(Type source, Type target) {
        if (Types.byOid(source.oid()) != source || Types.byOid(target.oid()) != target) {
            return readCast(source, target);
        }
        Long pair = (long) source.oid() << Integer.SIZE | target.oid();
        Optional<Cast> known = casts.get(pair);
        if (known == null) {
            known = Optional.ofNullable(readCast(source, target));
            casts.put(pair, known);
        }
        return known.orElse(null);
    }

    private @Nullable Cast readCast(Type source, Type target) {
        for (BuiltinIndex index : indexes) {
            String entry = index.find("c " + source.name() + " " + target.name());
            if (entry != null) {
                String[] fields = entry.split(" ", -1);
                Cast.Context context = Cast.Context.values()[Integer.parseInt(fields[0])];
                return new Cast(source, target, context, fields.length == 1 ? null : listed(fields[1]));
            }
        }
        return null;
    }

    private List<BuiltinRoutine> routines(String key) {
        List<BuiltinRoutine> known = byKey.get(key);
        if (known != null) {
            return known;
        }
        int place = key.hashCode() & (absent.length - 1);
        if (key.equals(absent[place])) {
            return List.of();
        }
        List<BuiltinRoutine> found = new ArrayList<>();
        // A quoted name may hold the separators of the index.
        if (key.indexOf('\t') < 0) {
            for (BuiltinIndex index : indexes) {
                String oids = index.find(key);
                for (String oid : oids == null ? new String[0] : oids.split(" ", -1)) {
                    found.add(listed(oid));
                }
            }
        }
        List<BuiltinRoutine> result = List.copyOf(found);
        if (result.isEmpty()) {
            absent[place] = key;
        } else {
            byKey.put(key, result);
        }
        return result;
    }

    private static @Nullable BuiltinRoutine exactly(List<BuiltinRoutine> candidates, Type[] types) {
        List<Type> wanted = Arrays.asList(types);
        for (BuiltinRoutine candidate : candidates) {
            if (candidate.parameterTypes().equals(wanted)) {
                return candidate;
            }
        }
        return null;
    }
}
