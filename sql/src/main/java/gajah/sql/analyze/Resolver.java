package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.time.Formats;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Looks up one analysis's names, locks its tables, and records both. */
final class Resolver {
    private static final int[] SYSTEM_PATH = {Schema.PG_CATALOG_OID};

    private final Context context;
    private final Builtins builtins;
    final Demands demands = new Demands();
    private final List<Lookups.Lookup> lookups = new ArrayList<>();
    private final Map<String, List<Routine>> routinesByName = new HashMap<>();
    private final Set<AnalyzedStatement.TableLock> locks = new LinkedHashSet<>();
    private final Set<Integer> dependencies = new LinkedHashSet<>();
    private @Nullable Formats formats;
    private @Nullable List<UserOperator> userOperators;
    private @Nullable List<UserCast> userCasts;

    /** Set while reading SQL that the catalog stores, in which only built-in names are unqualified. */
    boolean inStoredText;

    /** By position in the text: the schema of each user's object that is named without it. */
    final TreeMap<Integer, Integer> unqualified = new TreeMap<>();

    /** The OIDs of the views being expanded. */
    final Set<Integer> openViews = new HashSet<>();

    private @Nullable Boolean replica;

    Resolver(Context context) {
        this.context = context;
        builtins = context.instance().service(Builtins.class);
    }

    Builtins builtins() {
        return builtins;
    }

    Lookups lookups() {
        return new Lookups(lookups, formats, replica, demands, false);
    }

    /** For an expression that is evaluated with no further check. */
    Lookups authorizedLookups() {
        demands.check(context.access());
        return new Lookups(lookups, formats, replica, demands, true);
    }

    List<AnalyzedStatement.TableLock> locks() {
        return List.copyOf(locks);
    }

    List<Integer> dependencies() {
        return List.copyOf(dependencies);
    }

    int integer(String text) {
        return ((Long) Types.INT4.parseBoxed(text, Type.NO_TYPMOD, context)).intValue();
    }

    /** For a time, a timestamp or an interval. */
    void warnOfPrecision(Type type, int precision, int position) {
        if (precision > Expressions.MAX_TIME_PRECISION) {
            String name = type.name().toUpperCase(Locale.ROOT);
            String written =
                    name.replace("TZ", "") + "(" + precision + ")" + (name.endsWith("TZ") ? " WITH TIME ZONE" : "");
            context.notice(
                    Context.Severity.WARNING,
                    DataErrors.invalidParameter(written + " precision reduced to maximum allowed, 6")
                            .at(position));
        }
    }

    /** Those that apply in this session: a replica applies none. */
    List<RewriteRule> rules(Tabular relation) {
        int oid = relation.oid();
        List<RewriteRule> rules = RewriteRule.of(context.catalog(), oid);
        lookups.add(new Lookups.Lookup((catalog, path) -> RewriteRule.of(catalog, oid), rules));
        if (!rules.isEmpty()) {
            replica = Lookups.isReplica(context);
        }
        return Boolean.TRUE.equals(replica) ? List.of() : rules;
    }

    /** The text that was analyzed, with a schema before each name that had none. So many characters preceded it. */
    String withSchemas(String written, int offset) {
        StringBuilder text = new StringBuilder(written);
        unqualified
                .descendingMap()
                .forEach((position, schemaOid) -> text.insert(
                        written.offsetByCodePoints(0, position - 1 - offset),
                        Keywords.quoteIdentifier(context.catalog().schemaName(schemaOid)) + "."));
        return text.toString();
    }

    void dependOnFormats() {
        formats = context.formats();
    }

    void foundIn(int schemaOid, QualifiedName name) {
        if (name.schema() == null && name.position() > 0 && !inStoredText && schemaOid != Schema.PG_CATALOG_OID) {
            unqualified.put(name.position(), schemaOid);
        }
    }

    void dependOn(Routine routine) {
        demands.call(routine);
        if (routine instanceof UserRoutine) {
            dependOn(routine.oid());
        }
    }

    void dependOn(int oid) {
        if (openViews.isEmpty()) {
            dependencies.add(oid);
        }
    }

    /** Null if there is no such type. */
    @Nullable
    Type type(QualifiedName name) {
        checkSchema(name);
        String schema = schemaOf(name);
        String typeName = name.name();
        if ("pg_catalog".equals(schema)) {
            return Types.byName(typeName);
        }
        Type type = (Type) record((catalog, path) -> catalog.type(schemas(catalog, path, schema), typeName));
        if (type != null && UserType.userOid(type) != 0) {
            dependOn(UserType.userOid(type));
            foundIn(context.catalog().schemaOf(type), name);
        }
        return type;
    }

    Collation collation(QualifiedName name) {
        checkSchema(name);
        String schema = schemaOf(name);
        // A built-in one is made anew for each lookup, and only a list is compared by its content.
        Object found = record((catalog, path) ->
                Collections.singletonList(UserCollation.find(catalog, schemas(catalog, path, schema), name.name())));
        if (!(found instanceof List<?> answer && answer.getFirst() instanceof Collation collation)) {
            throw UserCollation.missing(name).at(name.position());
        }
        if (context.catalog().object(collation.oid()) instanceof UserCollation) {
            dependOn(collation.oid());
        }
        return collation;
    }

    private @Nullable String schemaOf(QualifiedName name) {
        return inStoredText && name.schema() == null ? "pg_catalog" : name.schema();
    }

    /** For a regclass literal: its text must go on naming this relation. */
    void dependOnRelation(int oid) {
        Relation relation = context.catalog().relation(oid);
        if (relation != null) {
            dependOn(oid);
            record((catalog, path) -> catalog.relation(oid));
            if (!inStoredText) {
                String name = relation.name();
                record((catalog, path) -> catalog.relation(path, name));
            }
        }
    }

    /** Returns a {@link Relation}, locked if it is a table or view, or else the {@link Routine} of a system view. */
    Object relation(QualifiedName name, LockMode mode) {
        checkDatabase(name, "\"", "\"");
        Lookups.Question question = relationNamed(name);
        Object found = ask(question);
        while (found instanceof Tabular table) {
            lock(table, mode);
            // The lock may have waited for DDL that dropped, renamed or changed the table.
            found = ask(question);
            if (found instanceof Tabular again && again.oid() == table.oid()) {
                listLock(table, mode);
                dependOn(table.oid());
                foundIn(table.schemaOid(), name);
                break;
            }
        }
        if (found == null) {
            String schema = name.schema() == null ? "" : name.schema() + ".";
            throw new DatabaseException(
                            SqlState.UNDEFINED_TABLE, "relation \"" + schema + name.name() + "\" does not exist")
                    .at(name.position());
        }
        if (found instanceof Relation relation
                && context.catalog().object(relation.schemaOid()) instanceof Schema schema
                && schema.belongsToOtherThan(context.sessionId())) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
        }
        lookups.add(new Lookups.Lookup(question, found));
        return found;
    }

    boolean hasRowSecurity(int tableOid) {
        return Boolean.TRUE.equals(record((catalog, path) -> catalog.hasRowSecurity(tableOid)));
    }

    /** What the analysis goes on with is no longer so. It has all its locks, so it still serves one execution. */
    void outlive() {
        lookups.add(Lookups.OUTLIVED);
    }

    /** Locks a table that the caller has resolved already. */
    void use(Tabular table, LockMode mode) {
        lock(table, mode);
        listLock(table, mode);
        int oid = table.oid();
        lookups.add(new Lookups.Lookup((catalog, path) -> catalog.relation(oid), table));
    }

    private void lock(Tabular table, LockMode mode) {
        context.transaction().lock(LockSpace.RELATION, table.oid(), mode);
    }

    private void listLock(Tabular table, LockMode mode) {
        locks.add(new AnalyzedStatement.TableLock(
                table.oid(), mode, context.catalog().isTemporary(table.schemaOid())));
    }

    private Lookups.Question relationNamed(QualifiedName name) {
        // Copied, because the question outlives this session and must not hold on to it.
        Builtins views = builtins;
        String schema = schemaOf(name);
        return (catalog, path) -> {
            for (int schemaOid : schemas(catalog, path, schema)) {
                Object found = views.view(schemaOid, name.name());
                if (found == null) {
                    found = catalog.relation(schemaOid, name.name());
                }
                if (found != null) {
                    return found;
                }
            }
            return null;
        };
    }

    /** The routines of a name, in the order of the search path. */
    List<Routine> routines(QualifiedName name) {
        checkSchema(name);
        String schema = schemaOf(name);
        String key = (schema == null ? "" : schema) + '\0' + name.name();
        List<Routine> known = routinesByName.get(key);
        if (known != null) {
            return known;
        }
        Builtins functions = builtins;
        String routineName = name.name();
        Catalog current = context.catalog();
        List<Routine> found = routines(
                functions, current, schemas(current, routinePath(current, path(current), schema), schema), routineName);
        lookups.add(new Lookups.Lookup(
                (catalog, path) -> routines(
                        functions, catalog, schemas(catalog, routinePath(catalog, path, schema), schema), routineName),
                found));
        routinesByName.put(key, found);
        return found;
    }

    private static int[] routinePath(Catalog catalog, int[] path, @Nullable String schemaName) {
        return schemaName == null ? SearchPaths.withoutTemporary(catalog, path) : path;
    }

    private static List<Routine> routines(Builtins builtins, Catalog catalog, int[] schemas, String name) {
        List<Routine> found = new ArrayList<>();
        for (int schemaOid : schemas) {
            found.addAll(builtins.functions(schemaOid, name));
            found.addAll(catalog.routines(schemaOid, name));
            if (schemas.length == 1 && schemaOid != Schema.PG_CATALOG_OID) {
                for (Routine builtin : builtins.functions(name)) {
                    if (InstalledExtension.schemaOf(catalog, builtin) == schemaOid) {
                        found.add(builtin);
                    }
                }
            }
        }
        return found;
    }

    /** A user's routine or a built-in one. */
    Routine routine(int oid) {
        Routine routine = context.routine(oid);
        if (routine instanceof UserRoutine) {
            record((catalog, path) -> catalog.routine(oid));
        }
        return routine;
    }

    /** The users' operators that the name may denote, in the order of the search path. */
    List<UserOperator> operators(QualifiedName name) {
        if (userOperators == null) {
            userOperators = context.catalog().operators();
            lookups.add(new Lookups.Lookup((catalog, path) -> catalog.operators(), userOperators));
        }
        List<UserOperator> named = new ArrayList<>();
        for (UserOperator operator : userOperators) {
            if (operator.name().equals(name.name())) {
                named.add(operator);
            }
        }
        // Stored text has its operands' exact types, but no place for the schema of the = in CASE or NULLIF.
        if (named.isEmpty() || (inStoredText && name.schema() == null)) {
            return named;
        }
        String schema = name.schema();
        List<?> order = (List<?>) Objects.requireNonNull(record(
                (catalog, path) -> Arrays.stream(schemas(catalog, routinePath(catalog, path, schema), schema))
                        .boxed()
                        .toList()));
        named.removeIf(operator -> !order.contains(operator.schemaOid()));
        named.sort(Comparator.comparingInt(operator -> order.indexOf(operator.schemaOid())));
        return named;
    }

    @Nullable
    UserCast cast(Type source, Type target) {
        if (userCasts == null) {
            userCasts = context.catalog().casts();
            lookups.add(new Lookups.Lookup((catalog, path) -> catalog.casts(), userCasts));
        }
        return userCasts.isEmpty() ? null : context.catalog().cast(source, target);
    }

    /** Whether the name may denote a built-in. Fails if its schema does not exist. */
    boolean allowsBuiltin(QualifiedName name) {
        checkSchema(name);
        return name.schema() == null || name.schema().equals("pg_catalog");
    }

    /** Whether a reference qualified by this schema may denote the table. */
    boolean isInSchema(int schemaOid, String schemaName) {
        return record((catalog, path) -> catalog.schema(path, schemaName)) instanceof Schema schema
                && schema.oid() == schemaOid;
    }

    private void checkSchema(QualifiedName name) {
        checkDatabase(name, "", "");
        if (name.schema() != null && context.schema(name.schema()) == null) {
            throw new DatabaseException(SqlState.INVALID_SCHEMA_NAME, "schema \"" + name.schema() + "\" does not exist")
                    .at(name.position());
        }
    }

    void lookIn(int schemaOid) {
        if (!inStoredText) {
            demands.lookIn(schemaOid);
        }
    }

    /** An error shows the name between the two texts. */
    void checkDatabase(QualifiedName name, String before, String after) {
        if (name.schema() != null && context.schema(name.schema()) instanceof Schema schema) {
            lookIn(schema.oid());
        }
        if (name.database() != null && !name.database().equals(context.databaseName())) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cross-database references are not implemented: " + before + name + after)
                    .at(name.position());
        }
    }

    private static int[] schemas(Catalog catalog, int[] path, @Nullable String schemaName) {
        if (schemaName == null) {
            return path;
        }
        if (schemaName.equals("pg_catalog")) {
            return SYSTEM_PATH;
        }
        Schema schema = catalog.schema(path, schemaName);
        return schema == null ? new int[0] : new int[] {schema.oid()};
    }

    private int[] path(Catalog catalog) {
        return SearchPaths.resolve(catalog, context.settings().searchPath());
    }

    private @Nullable Object ask(Lookups.Question question) {
        Catalog catalog = context.catalog();
        return question.ask(catalog, path(catalog));
    }

    private @Nullable Object record(Lookups.Question question) {
        Object answer = ask(question);
        lookups.add(new Lookups.Lookup(question, answer));
        return answer;
    }
}
