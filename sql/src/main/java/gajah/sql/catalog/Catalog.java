package gajah.sql.catalog;

import gajah.sql.catalog.Name.Space;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One database's objects at one moment. Immutable, so the same object means that nothing has changed. */
public final class Catalog {
    /** Stands for a database's OID in the catalog that holds the databases and roles. */
    public static final int SHARED = 0;

    /** The lowest OID of an object that a user made. */
    public static final int FIRST_USER_OID = 16384;

    private final int databaseOid;
    private final Directory directory;

    /** Null in the shared catalog itself, and in one that is no part of a {@link Cluster}. */
    private final @Nullable Catalog shared;

    /** Those last asked for. A race costs only time. */
    private @Nullable Rights recentRights;

    /** A catalog that holds nothing, not even the built-in schemas. */
    public Catalog(int databaseOid) {
        this(databaseOid, new Directory(), null);
    }

    private Catalog(int databaseOid, Directory directory, @Nullable Catalog shared) {
        this.databaseOid = databaseOid;
        this.directory = directory;
        this.shared = shared;
    }

    /** What a new database holds. */
    public static Catalog initial(int databaseOid) {
        return new Catalog(databaseOid)
                .with(new Schema(Schema.PG_CATALOG_OID, "pg_catalog"))
                .with(new Schema(Schema.INFORMATION_SCHEMA_OID, "information_schema"))
                .with(new Schema(Schema.PUBLIC_OID, "public"))
                // pg_dump takes any other text for one that a user wrote.
                .with(new Comment(
                        FIRST_USER_OID - 1, Schema.PUBLIC_OID, Schema.PUBLIC_OID, 0, "standard public schema"))
                .with(InitialPrivileges.ofSchema(Schema.PG_CATALOG_OID))
                .with(InitialPrivileges.ofSchema(Schema.INFORMATION_SCHEMA_OID))
                .with(InitialPrivileges.ofSchema(Schema.PUBLIC_OID));
    }

    public int databaseOid() {
        return databaseOid;
    }

    /** The databases and roles. A change of those makes a new catalog for each database too. */
    public Catalog shared() {
        return shared == null ? this : shared;
    }

    Catalog under(Catalog newShared) {
        return new Catalog(databaseOid, directory, newShared);
    }

    public Rights rights(int roleOid) {
        Rights rights = recentRights;
        if (rights == null || rights.roleOid() != roleOid) {
            rights = new Rights(this, roleOid);
            recentRights = rights;
        }
        return rights;
    }

    public Protection protection(int oid) {
        return object(-oid) instanceof Protection kept ? kept : Protection.of(oid, Role.SUPERUSER_OID, null);
    }

    public boolean hasRowSecurity(int tableOid) {
        return object(-tableOid) instanceof Protection kept && kept.rowSecurity();
    }

    /** Of an object, an index or a type. */
    public int ownerOid(int oid) {
        CatalogObject holder = directory.index(oid) instanceof TableIndex index ? index.table() : definer(oid);
        return object(-(holder == null ? oid : holder.oid())) instanceof Protection kept
                ? kept.ownerOid()
                : Role.SUPERUSER_OID;
    }

    public String roleName(int roleOid) {
        return shared().object(roleOid) instanceof Role role
                ? role.name()
                : "unknown (OID=" + Integer.toUnsignedString(roleOid) + ")";
    }

    /** Those of the kind. See {@link AccessObject#group}. */
    <T> List<T> group(int group, Class<T> kind) {
        return listed(new Name(Space.ACCESS, group, ""), kind);
    }

    public @Nullable CatalogObject object(int oid) {
        return directory.object(oid);
    }

    /** All objects of one kind, in order of OID. Takes time in proportion to the whole catalog. */
    public <T extends CatalogObject> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (CatalogObject object : directory.objects()) {
            if (kind.isInstance(object)) {
                found.add(kind.cast(object));
            }
        }
        found.sort(Comparator.comparingInt(CatalogObject::oid));
        return found;
    }

    /** The objects whose {@link CatalogObject#references} hold the OID, in order of their own. */
    public List<CatalogObject> dependents(int oid) {
        List<CatalogObject> found = new ArrayList<>();
        for (int dependent : directory.dependents(oid)) {
            found.add(Objects.requireNonNull(object(dependent)));
        }
        found.sort(Comparator.comparingInt(CatalogObject::oid));
        return found;
    }

    public @Nullable Schema schema(String name) {
        return (Schema) named(new Name(Space.SCHEMA, 0, name));
    }

    public String schemaName(int schemaOid) {
        return Objects.requireNonNull(object(schemaOid)).name();
    }

    /** As {@link #schema(String)}, but pg_temp is the temporary schema on the path. */
    public @Nullable Schema schema(int[] searchPath, String name) {
        if (!name.equals(Schema.TEMPORARY_ALIAS)) {
            return schema(name);
        }
        for (int oid : searchPath) {
            if (object(oid) instanceof Schema schema && schema.isTemporary()) {
                return schema;
            }
        }
        return null;
    }

    public @Nullable Relation relation(int oid) {
        return object(oid) instanceof Relation relation ? relation : directory.index(oid);
    }

    /** System views are not here: they are built-in routines. */
    public @Nullable Relation relation(int schemaOid, String name) {
        List<Integer> oids = directory.oids(new Name(Space.RELATION, schemaOid, name));
        return oids.isEmpty() ? null : relation(oids.getFirst());
    }

    /** The first relation of that name along the path. */
    public @Nullable Relation relation(int[] searchPath, String name) {
        for (int schemaOid : searchPath) {
            Relation relation = relation(schemaOid, name);
            if (relation != null) {
                return relation;
            }
        }
        return null;
    }

    public @Nullable Table table(int oid) {
        return object(oid) instanceof Table table ? table : null;
    }

    /** In order of OID. None for a table that is not partitioned. */
    public List<Table> partitions(Table table) {
        List<Table> partitions = new ArrayList<>();
        for (int oid : table.partitionKey() == null ? List.<Integer>of() : table.childOids()) {
            partitions.add(Objects.requireNonNull(table(oid)));
        }
        return partitions;
    }

    /** The table's partition whose concurrent detaching has begun and not ended. */
    public @Nullable Table detachingPartition(Table parent) {
        for (Table table : directory.detaching()) {
            if (table.lineage().parentOids().contains(parent.oid())) {
                return table;
            }
        }
        return null;
    }

    /** The first of that kind and name along the path. */
    public @Nullable Auxiliary auxiliary(int[] searchPath, String kind, String method, String name) {
        if (kind.equals(Auxiliary.EventTrigger.KIND)) {
            return eventTriggers().stream()
                    .filter(trigger -> trigger.name().equals(name))
                    .findAny()
                    .orElse(null);
        }
        for (int schemaOid : searchPath) {
            if (named(Name.ofAuxiliary(schemaOid, kind, method, name)) instanceof Auxiliary found) {
                return found;
            }
        }
        return null;
    }

    /** The tables and domains of the schema that have a constraint of this name. */
    public List<Integer> constraintHolders(int schemaOid, String name) {
        PersistentMap<Integer, Integer> holders = directory.holders(schemaOid, name);
        return holders == null ? List.of() : holders.values().stream().sorted().toList();
    }

    public boolean hasConstraint(int schemaOid, String name) {
        return directory.holders(schemaOid, name) != null;
    }

    /** The table whose rows, or whose large values, are in the file. */
    public @Nullable Table tableByFile(long fileId) {
        return directory.tableByFile(fileId);
    }

    public @Nullable Sequence sequence(int oid) {
        return object(oid) instanceof Sequence sequence ? sequence : null;
    }

    /** The user's type, table or view that defines the type with this OID, or its element type. */
    public @Nullable CatalogObject definer(int typeOid) {
        return directory.definer(typeOid);
    }

    /** Any type: a built-in one, a user's, a row type, or an array of one. */
    public @Nullable Type type(int oid) {
        Type type = typeOf(definer(oid));
        if (type == null) {
            return Types.byOid(oid);
        }
        return type.oid() == oid ? type : type.arrayType();
    }

    /** By its name in {@code pg_type}, where an array type has an underscore before its element's. */
    public @Nullable Type type(int schemaOid, String name) {
        if (schemaOid == Schema.INFORMATION_SCHEMA_OID) {
            // The standard's domains are only other names for their base types here.
            return switch (name) {
                case "sql_identifier" -> Types.NAME;
                case "character_data", "yes_or_no" -> Types.VARCHAR;
                case "cardinal_number" -> Types.INT4;
                case "time_stamp" -> Types.TIMESTAMPTZ;
                default -> null;
            };
        }
        Type type = schemaOid == Schema.PG_CATALOG_OID ? Types.byName(name) : null;
        if (type == null) {
            type = typeOf(definer(schemaOid, name));
        }
        if (type == null && name.startsWith("_")) {
            Type element = typeOf(definer(schemaOid, name.substring(1)));
            return element == null ? null : element.arrayType();
        }
        return type;
    }

    /** The first type of that name along the path. */
    public @Nullable Type type(int[] searchPath, String name) {
        for (int schemaOid : searchPath) {
            Type type = type(schemaOid, name);
            if (type != null) {
                return type;
            }
        }
        return null;
    }

    /** The user's type, table or view that defines the type of that name. */
    public @Nullable CatalogObject definer(int schemaOid, String typeName) {
        List<Integer> oids = directory.oids(new Name(Space.TYPE, schemaOid, typeName));
        if (!oids.isEmpty()) {
            return object(oids.getFirst());
        }
        return relation(schemaOid, typeName) instanceof Tabular relation ? relation : null;
    }

    /** The schema that a type is in. */
    public int schemaOf(Type type) {
        CatalogObject definer = definer(type.oid());
        if (definer instanceof Tabular relation) {
            return relation.schemaOid();
        }
        return definer instanceof UserType defined ? defined.schemaOid() : Schema.PG_CATALOG_OID;
    }

    /** A domain's own default and constraints, without those of a domain under it. Other types have none. */
    public UserType.Rules rules(Type type) {
        return object(type.oid()) instanceof UserType defined ? defined.rules() : UserType.Rules.NONE;
    }

    /** The column is counted from 1, and is 0 for the subject as a whole. */
    public @Nullable Comment comment(int subjectOid, int column) {
        return (Comment) named(new Name(Space.COMMENT, subjectOid, Integer.toString(column)));
    }

    public boolean isTemporary(int schemaOid) {
        return object(schemaOid) instanceof Schema schema && schema.isTemporary();
    }

    public @Nullable UserRoutine routine(int oid) {
        return object(oid) instanceof UserRoutine routine ? routine : null;
    }

    /** The overloads in one schema. */
    public List<UserRoutine> routines(int schemaOid, String name) {
        return listed(new Name(Space.ROUTINE, schemaOid, name), UserRoutine.class);
    }

    /** The overloads along the path, without those hidden by an earlier one with the same parameter types. */
    public List<UserRoutine> routines(int[] searchPath, String name) {
        Map<List<Type>, UserRoutine> found = new LinkedHashMap<>();
        for (int schemaOid : SearchPaths.withoutTemporary(this, searchPath)) {
            for (UserRoutine routine : routines(schemaOid, name)) {
                found.putIfAbsent(routine.parameterTypes(), routine);
            }
        }
        return List.copyOf(found.values());
    }

    public @Nullable InstalledExtension extension(String name) {
        return (InstalledExtension) named(new Name(Space.EXTENSION, 0, name));
    }

    public @Nullable UserCollation collation(int schemaOid, String name) {
        return (UserCollation) named(new Name(Space.COLLATION, schemaOid, name));
    }

    public List<UserOperator> operators() {
        return listed(new Name(Space.OPERATOR, 0, ""), UserOperator.class);
    }

    public List<Auxiliary.EventTrigger> eventTriggers() {
        return listed(new Name(Space.EVENT_TRIGGER, 0, ""), Auxiliary.EventTrigger.class);
    }

    public List<UserCast> casts() {
        return listed(new Name(Space.CAST, 0, ""), UserCast.class);
    }

    public @Nullable UserCast cast(Type source, Type target) {
        for (UserCast cast : casts()) {
            if (cast.sourceOid() == source.oid() && cast.targetOid() == target.oid()) {
                return cast;
            }
        }
        return null;
    }

    public @Nullable Publication publication(String name) {
        return (Publication) named(new Name(Space.PUBLICATION, 0, name));
    }

    /** The membership of a table or schema. */
    public @Nullable PublicationMember publicationMember(int publicationOid, int subjectOid) {
        return (PublicationMember) named(new Name(Space.PUBLICATION, subjectOid, Integer.toString(publicationOid)));
    }

    public @Nullable ReplicationOrigin origin(String name) {
        return (ReplicationOrigin) named(new Name(Space.ORIGIN, 0, name));
    }

    /** In no particular order. */
    public List<Publication> publications() {
        return directory.publications();
    }

    /** Only in the shared catalog. */
    public @Nullable Database database(String name) {
        return (Database) named(new Name(Space.DATABASE, 0, name));
    }

    /** Only in the shared catalog. */
    public @Nullable Role role(String name) {
        return (Role) named(new Name(Space.ROLE, 0, name));
    }

    /** Leaves out those of other databases. */
    public Catalog apply(List<Difference> differences) {
        Catalog result = this;
        for (Difference difference : differences) {
            result = result.apply(difference);
        }
        return result;
    }

    /** Ignores a difference of another database. */
    public Catalog apply(Difference difference) {
        return difference.databaseOid() == databaseOid ? new Revision(this).apply(difference) : this;
    }

    /** This catalog with the object added, or in place of the one with its OID. */
    public Catalog with(CatalogObject object) {
        return new Revision(this).put(object);
    }

    /** Only that one object changes; {@link Revision} sees to the others. */
    Catalog replace(int oid, @Nullable CatalogObject object) {
        return new Catalog(databaseOid, directory.with(oid, object), shared);
    }

    /** The type that the object defines, if it is a type, a table or a view. */
    public static @Nullable Type typeOf(@Nullable CatalogObject object) {
        if (object instanceof Tabular relation) {
            return relation.rowType();
        }
        return object instanceof UserType defined ? defined.type() : null;
    }

    private @Nullable CatalogObject named(Name name) {
        List<Integer> oids = directory.oids(name);
        return oids.isEmpty() ? null : object(oids.getFirst());
    }

    private <T> List<T> listed(Name name, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (int oid : directory.oids(name)) {
            CatalogObject object = object(oid);
            if (kind.isInstance(object)) {
                found.add(kind.cast(object));
            }
        }
        return found;
    }
}
