package gajah.sql.catalog;

import gajah.sql.setting.SearchPath;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One database's objects at one moment. Immutable, so the same object means that nothing has changed. */
public final class Catalog {
    /** Stands for a database's OID in the catalog that holds the databases and roles. */
    public static final int SHARED = 0;

    /** The lowest OID of an object that a user made. */
    public static final int FIRST_USER_OID = 16384;

    private enum Space {
        SCHEMA,
        RELATION,
        ROUTINE,
        OPERATOR,
        CAST,
        COLLATION,
        TYPE,
        COMMENT,
        CONSTRAINT,
        AUXILIARY,
        PUBLICATION,
        ORIGIN,
        EXTENSION,
        DATABASE,
        ACCESS,
        ROLE
    }

    private record Name(Space space, int schemaOid, String name) {
        // Written out because the generated methods cost a bootstrap at start-up.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Name that
                    && space == that.space
                    && schemaOid == that.schemaOid
                    && name.equals(that.name);
        }

        @Override
        public int hashCode() {
            return (name.hashCode() * 31 + schemaOid) * 31 + space.ordinal();
        }
    }

    private final int databaseOid;

    // These are assigned only while a copy is being made, before anyone else sees it.
    private PersistentMap<Integer, CatalogObject> objects = new PersistentMap<>();
    private PersistentMap<Name, List<Integer>> oidsByName = new PersistentMap<>();
    private PersistentMap<Integer, TableIndex> indexes = new PersistentMap<>();
    private PersistentMap<Integer, CatalogObject> definersByType = new PersistentMap<>();
    private PersistentMap<Long, Table> tablesByFile = new PersistentMap<>();
    private PersistentMap<Integer, Publication> publications = new PersistentMap<>();
    private PersistentMap<Integer, PersistentMap<Integer, Integer>> dependentsByOid = new PersistentMap<>();

    /** Null in the shared catalog itself, and in one that is no part of a {@link Cluster}. */
    private @Nullable Catalog shared;

    /** Those last asked for. A race costs only time. */
    private @Nullable Rights recentRights;

    /** A catalog that holds nothing, not even the built-in schemas. */
    Catalog(int databaseOid) {
        this.databaseOid = databaseOid;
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

    /** Reads what {@link #encode} wrote. */
    public static Catalog decode(byte[] bytes, int offset, int length) {
        return new CatalogReader(bytes, offset, length).catalog();
    }

    public byte[] encode() {
        return new CatalogWriter().catalog(this).toByteArray();
    }

    public int databaseOid() {
        return databaseOid;
    }

    /** The databases and roles. A change of those makes a new catalog for each database too. */
    public Catalog shared() {
        return shared == null ? this : shared;
    }

    Catalog under(Catalog newShared) {
        Catalog copy = replace(0, null);
        copy.shared = newShared;
        return copy;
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
        CatalogObject holder = indexes.get(oid) instanceof TableIndex index ? index.table() : definer(oid);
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
        List<T> found = new ArrayList<>();
        for (int oid : oids(new Name(Space.ACCESS, group, ""))) {
            if (kind.isInstance(object(oid))) {
                found.add(kind.cast(object(oid)));
            }
        }
        return found;
    }

    public @Nullable CatalogObject object(int oid) {
        return objects.get(oid);
    }

    /** All objects of one kind, in order of OID. Takes time in proportion to the whole catalog. */
    public <T extends CatalogObject> List<T> all(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (CatalogObject object : objects.values()) {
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
        PersistentMap<Integer, Integer> dependents = dependentsByOid.get(oid);
        if (dependents != null) {
            for (int dependent : dependents.values()) {
                found.add(Objects.requireNonNull(object(dependent)));
            }
            found.sort(Comparator.comparingInt(CatalogObject::oid));
        }
        return found;
    }

    public @Nullable Schema schema(String name) {
        return (Schema) named(Space.SCHEMA, name);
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

    /**
     * The OIDs of the named schemas that exist. Unless the names say where pg_catalog goes, only a temporary schema
     * comes before it.
     */
    public int[] searchPath(SearchPath written) {
        Rights rights = rights(written.roleOid());
        List<String> usable = written.schemaNames();
        if (!rights.isSuperuser()) {
            usable = new ArrayList<>(usable);
            usable.removeIf(name -> schema(name) instanceof Schema schema && !rights.mayUse(schema));
        }
        return searchPath(usable);
    }

    /** The same, for any role. */
    public int[] searchPath(List<String> schemaNames) {
        int[] path = new int[schemaNames.size() + 1];
        int length = 0;
        boolean systemPlaced = schemaNames.contains("pg_catalog");
        for (int n = 0; n < schemaNames.size(); n++) {
            Schema schema = schema(schemaNames.get(n));
            if (schema != null && schemaNames.indexOf(schema.name()) == n) {
                if (!systemPlaced && !schema.isTemporary()) {
                    path[length++] = Schema.PG_CATALOG_OID;
                    systemPlaced = true;
                }
                path[length++] = schema.oid();
            }
        }
        if (!systemPlaced) {
            path[length++] = Schema.PG_CATALOG_OID;
        }
        return Arrays.copyOf(path, length);
    }

    public @Nullable Relation relation(int oid) {
        return objects.get(oid) instanceof Relation relation ? relation : indexes.get(oid);
    }

    /** System views are not here: they are built-in routines. */
    public @Nullable Relation relation(int schemaOid, String name) {
        List<Integer> oids = oids(new Name(Space.RELATION, schemaOid, name));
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
        return objects.get(oid) instanceof Table table ? table : null;
    }

    /** In order of OID. None for a table that is not partitioned. */
    public List<Table> partitions(Table table) {
        List<Table> partitions = new ArrayList<>();
        for (int oid : table.partitionKey() == null ? List.<Integer>of() : table.childOids()) {
            partitions.add(Objects.requireNonNull(table(oid)));
        }
        return partitions;
    }

    /** The table, and then its partitions at all levels. */
    public List<Table> family(Table table) {
        List<Table> family = new ArrayList<>(List.of(table));
        for (int next = 0; next < family.size(); next++) {
            family.addAll(partitions(family.get(next)));
        }
        return family;
    }

    /** An index made with ONLY is not valid until each partition has its copy. */
    public boolean isComplete(Table table, int indexOid) {
        for (Table partition : partitions(table)) {
            int copyOid = partition.partitioning().copyOf(indexOid);
            if (copyOid == 0 || !isComplete(partition, copyOid)) {
                return false;
            }
        }
        return true;
    }

    /** The keys that point to the table, without the copies that the referencing tables' partitions have. */
    public List<ForeignKey> declaredKeysInto(Table table) {
        List<ForeignKey> keys = new ArrayList<>();
        for (ForeignKey key : table.inboundKeys()) {
            Table referencing = table(key.tableOid());
            if (referencing != null && !referencing.partitioning().origins().containsKey(key.oid())) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** The first of that kind and name along the path. */
    public @Nullable Auxiliary auxiliary(int[] searchPath, String kind, String method, String name) {
        for (int schemaOid : searchPath) {
            for (int oid : oids(auxiliaryName(schemaOid, kind, method, name))) {
                return (Auxiliary) object(oid);
            }
        }
        return null;
    }

    private static Name auxiliaryName(int schemaOid, String kind, String method, String name) {
        return new Name(Space.AUXILIARY, schemaOid, kind + " " + method + " " + name);
    }

    /** The tables and domains of the schema that have a constraint of this name. */
    public List<Integer> constraintHolders(int schemaOid, String name) {
        return oids(new Name(Space.CONSTRAINT, schemaOid, name));
    }

    public boolean hasConstraint(int schemaOid, String name) {
        return !constraintHolders(schemaOid, name).isEmpty();
    }

    /** The table whose rows, or whose large values, are in the file. */
    public @Nullable Table tableByFile(long fileId) {
        return tablesByFile.get(fileId);
    }

    public @Nullable Sequence sequence(int oid) {
        return objects.get(oid) instanceof Sequence sequence ? sequence : null;
    }

    /** The user's type, table or view that defines the type with this OID, or its element type. */
    public @Nullable CatalogObject definer(int typeOid) {
        return definersByType.get(typeOid);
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
        List<Integer> oids = oids(new Name(Space.TYPE, schemaOid, typeName));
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
        List<Integer> oids = oids(new Name(Space.COMMENT, subjectOid, Integer.toString(column)));
        return oids.isEmpty() ? null : (Comment) object(oids.getFirst());
    }

    /** A temporary routine is found only by its qualified name. */
    public int[] withoutTemporary(int[] searchPath) {
        int[] path = new int[searchPath.length];
        int length = 0;
        for (int oid : searchPath) {
            if (!isTemporary(oid)) {
                path[length++] = oid;
            }
        }
        return Arrays.copyOf(path, length);
    }

    public boolean isTemporary(int schemaOid) {
        return object(schemaOid) instanceof Schema schema && schema.isTemporary();
    }

    public @Nullable UserRoutine routine(int oid) {
        return objects.get(oid) instanceof UserRoutine routine ? routine : null;
    }

    /** The overloads in one schema. */
    public List<UserRoutine> routines(int schemaOid, String name) {
        List<UserRoutine> found = new ArrayList<>();
        for (int oid : oids(new Name(Space.ROUTINE, schemaOid, name))) {
            found.add(Objects.requireNonNull(routine(oid)));
        }
        return found;
    }

    /** The overloads along the path, without those hidden by an earlier one with the same parameter types. */
    public List<UserRoutine> routines(int[] searchPath, String name) {
        Map<List<Type>, UserRoutine> found = new LinkedHashMap<>();
        for (int schemaOid : withoutTemporary(searchPath)) {
            for (UserRoutine routine : routines(schemaOid, name)) {
                found.putIfAbsent(routine.parameterTypes(), routine);
            }
        }
        return List.copyOf(found.values());
    }

    public @Nullable InstalledExtension extension(String name) {
        return (InstalledExtension) named(Space.EXTENSION, name);
    }

    public @Nullable UserCollation collation(int schemaOid, String name) {
        List<Integer> oids = oids(new Name(Space.COLLATION, schemaOid, name));
        return oids.isEmpty() ? null : (UserCollation) object(oids.getFirst());
    }

    public List<UserOperator> operators() {
        return listed(Space.OPERATOR, UserOperator.class);
    }

    public List<UserCast> casts() {
        return listed(Space.CAST, UserCast.class);
    }

    public @Nullable UserCast cast(Type source, Type target) {
        for (UserCast cast : casts()) {
            if (cast.sourceOid() == source.oid() && cast.targetOid() == target.oid()) {
                return cast;
            }
        }
        return null;
    }

    private <T> List<T> listed(Space space, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (int oid : oids(new Name(space, 0, ""))) {
            found.add(kind.cast(object(oid)));
        }
        return found;
    }

    public @Nullable Publication publication(String name) {
        return (Publication) named(Space.PUBLICATION, name);
    }

    /** The membership of a table or schema. */
    public @Nullable PublicationMember publicationMember(int publicationOid, int subjectOid) {
        List<Integer> oids = oids(new Name(Space.PUBLICATION, subjectOid, Integer.toString(publicationOid)));
        return oids.isEmpty() ? null : (PublicationMember) object(oids.getFirst());
    }

    public @Nullable ReplicationOrigin origin(String name) {
        return (ReplicationOrigin) named(Space.ORIGIN, name);
    }

    /** In no particular order. */
    public List<Publication> publications() {
        return publications.values();
    }

    /** Only in the shared catalog. */
    public @Nullable Database database(String name) {
        return (Database) named(Space.DATABASE, name);
    }

    /** Only in the shared catalog. */
    public @Nullable Role role(String name) {
        return (Role) named(Space.ROLE, name);
    }

    /** Applies a logged difference or a commit's attachment, leaving out what concerns other databases. */
    public Catalog apply(byte[] differences, int offset, int length) {
        Catalog result = this;
        for (Difference difference : Difference.decode(differences, offset, length)) {
            result = result.apply(difference);
        }
        return result;
    }

    /** Ignores a difference of another database. */
    public Catalog apply(Difference difference) {
        if (difference.databaseOid() != databaseOid) {
            return this;
        }
        if (difference instanceof Difference.Put put) {
            return with(put.object());
        }
        if (difference instanceof Difference.Remove remove) {
            return replace(remove.oid(), null).replace(-remove.oid(), null).relinkAround(object(remove.oid()), null);
        }
        if (difference instanceof Difference.AdvanceOrigin to && object(to.oid()) instanceof ReplicationOrigin origin) {
            return with(origin.advancedTo(to.remoteLsn(), to.localLsn()));
        }
        if (difference instanceof Difference.AddIndex add && object(add.tableOid()) instanceof Table table) {
            return with(table.withIndex(add.index()));
        }
        return this;
    }

    /** This catalog with the object added, or in place of the one with its OID. */
    public Catalog with(CatalogObject object) {
        CatalogObject linked = Links.link(object, this);
        return replace(object.oid(), linked).relinkAround(object(object.oid()), linked);
    }

    /** Brings up to date what holds the changed object's type, its parents, and the tables that it refers to. */
    private Catalog relinkAround(@Nullable CatalogObject before, @Nullable CatalogObject after) {
        Catalog result =
                relinkTargets(before instanceof Table old ? old : null, after instanceof Table made ? made : null);
        Type type = typeOf(after);
        if (type != null && type != typeOf(before)) {
            for (CatalogObject dependent : dependents(type.oid())) {
                result = result.relink(dependent.oid());
            }
        }
        return result;
    }

    @SuppressWarnings("ReferenceEquality")
    private Catalog relinkTargets(@Nullable Table before, @Nullable Table after) {
        Set<Integer> targets = new HashSet<>();
        for (Table table : Arrays.asList(before, after)) {
            if (table != null) {
                for (ForeignKey key : table.foreignKeys()) {
                    targets.add(key.referencedTableOid());
                }
                targets.addAll(table.lineage().parentOids());
                targets.remove(table.oid());
            }
        }
        Catalog result = this;
        for (int oid : targets) {
            Table target = table(oid);
            Table linked = target == null ? null : Links.withReferrer(target, before, after);
            result = linked == target ? result : result.replace(oid, linked);
        }
        return result;
    }

    @SuppressWarnings("ReferenceEquality")
    private Catalog relink(int oid) {
        CatalogObject object = object(oid);
        if (object == null) {
            return this;
        }
        CatalogObject linked = Links.link(object, this);
        return linked == object ? this : replace(oid, linked).relinkAround(object, linked);
    }

    /** The type that the object defines, if it is a type, a table or a view. */
    public static @Nullable Type typeOf(@Nullable CatalogObject object) {
        if (object instanceof Tabular relation) {
            return relation.rowType();
        }
        return object instanceof UserType defined ? defined.type() : null;
    }

    private Catalog replace(int oid, @Nullable CatalogObject object) {
        Catalog copy = new Catalog(databaseOid);
        copy.objects = objects.with(oid, object);
        copy.oidsByName = oidsByName;
        copy.shared = shared;
        copy.indexes = indexes;
        copy.definersByType = definersByType;
        copy.tablesByFile = tablesByFile;
        copy.publications = publications;
        copy.dependentsByOid = dependentsByOid;
        CatalogObject old = objects.get(oid);
        copy.listConstraints(oid, constraintNames(old), constraintNames(object));
        if (old instanceof Table before && object instanceof Table after && keepsItsEntries(before, after)) {
            copy.listReferences(oid, missingFrom(before.references(), after.references()), true);
            copy.listParts(after, true);
            for (Index index : after.indexes()
                    .subList(before.indexes().size(), after.indexes().size())) {
                copy.listName(new Name(Space.RELATION, after.schemaOid(), index.name()), index.oid(), true);
            }
            return copy;
        }
        if (old != null) {
            copy.list(old, false);
        }
        if (object != null) {
            copy.list(object, true);
        }
        return copy;
    }

    /** Most changes only add to a table, and then nothing has to be taken out of the secondary maps. */
    private static boolean keepsItsEntries(Table before, Table after) {
        boolean keeps = before.schemaOid() == after.schemaOid()
                && before.name().equals(after.name())
                && before.fileId() == after.fileId()
                && before.largeValueFileId() == after.largeValueFileId()
                && before.indexes().size() <= after.indexes().size();
        for (int n = 0; keeps && n < before.indexes().size(); n++) {
            Index index = after.indexes().get(n);
            keeps = index.oid() == before.indexes().get(n).oid()
                    && index.name().equals(before.indexes().get(n).name());
        }
        return keeps && missingFrom(after.references(), before.references()).isEmpty();
    }

    private static List<Integer> missingFrom(List<Integer> known, List<Integer> wanted) {
        wanted.removeAll(new HashSet<>(known));
        return wanted;
    }

    /** Only those that differ, because all partitions of a table have the same names. */
    private void listConstraints(int holderOid, Set<Name> before, Set<Name> after) {
        for (Name name : before) {
            if (!after.remove(name)) {
                listName(name, holderOid, false);
            }
        }
        for (Name name : after) {
            listName(name, holderOid, true);
        }
    }

    private static Set<Name> constraintNames(@Nullable CatalogObject holder) {
        Set<Name> names = new HashSet<>();
        if (holder instanceof Table || holder instanceof UserType) {
            int schemaOid = nameOf(holder).schemaOid();
            for (String name : Constraints.of(holder).keySet()) {
                names.add(new Name(Space.CONSTRAINT, schemaOid, name));
            }
            for (Referral referral : holder instanceof Table table ? table.referrals() : List.<Referral>of()) {
                names.add(new Name(Space.CONSTRAINT, schemaOid, referral.name()));
            }
        }
        return names;
    }

    /** Enters the object in the secondary maps, or takes it out of them. */
    private void list(CatalogObject object, boolean present) {
        listName(nameOf(object), object.oid(), present);
        listReferences(object.oid(), object.references(), present);
        listParts(object, present);
        if (object instanceof Table table) {
            for (Index index : table.indexes()) {
                listName(new Name(Space.RELATION, table.schemaOid(), index.name()), index.oid(), present);
            }
        }
    }

    private void listReferences(Integer oid, List<Integer> references, boolean present) {
        for (int reference : references) {
            PersistentMap<Integer, Integer> dependents = dependentsByOid.get(reference);
            if (dependents == null) {
                dependents = new PersistentMap<>();
            }
            dependents = dependents.with(oid, present ? oid : null);
            dependentsByOid = dependentsByOid.with(reference, dependents.isEmpty() ? null : dependents);
        }
    }

    /** The maps that hold the object itself, and not its OID. */
    private void listParts(CatalogObject object, boolean present) {
        Type type = typeOf(object);
        if (type != null) {
            definersByType = definersByType.with(type.oid(), present ? object : null);
            definersByType = definersByType.with(type.oid() + 1, present ? object : null);
        }
        if (object instanceof Publication publication) {
            publications = publications.with(object.oid(), present ? publication : null);
        }
        if (object instanceof Table table) {
            tablesByFile = tablesByFile.with(table.fileId(), present ? table : null);
            if (table.largeValueFileId() != 0) {
                tablesByFile = tablesByFile.with(table.largeValueFileId(), present ? table : null);
            }
            for (Index index : table.indexes()) {
                indexes = indexes.with(index.oid(), present ? new TableIndex(table, index) : null);
            }
        }
    }

    private void listName(Name name, Integer oid, boolean present) {
        List<Integer> oids = new ArrayList<>(oids(name));
        if (present) {
            oids.add(oid);
        } else {
            oids.removeIf(oid::equals);
        }
        oidsByName = oidsByName.with(name, oids.isEmpty() ? null : List.copyOf(oids));
    }

    private List<Integer> oids(Name name) {
        List<Integer> oids = oidsByName.get(name);
        return oids == null ? List.of() : oids;
    }

    private @Nullable CatalogObject named(Space space, String name) {
        List<Integer> oids = oids(new Name(space, 0, name));
        return oids.isEmpty() ? null : object(oids.getFirst());
    }

    // Not a switch over types, whose bootstrap would be on the start-up path.
    private static Name nameOf(CatalogObject object) {
        if (object instanceof AccessObject rule) {
            return new Name(Space.ACCESS, rule.group(), "");
        }
        if (object instanceof Relation relation) {
            return new Name(Space.RELATION, relation.schemaOid(), object.name());
        }
        // There are few of these, and every analysis asks for all of them.
        if (object instanceof UserOperator || object instanceof UserCast) {
            return new Name(object instanceof UserCast ? Space.CAST : Space.OPERATOR, 0, "");
        }
        if (object instanceof UserRoutine routine) {
            return new Name(Space.ROUTINE, routine.schemaOid(), object.name());
        }
        if (object instanceof UserType defined) {
            return new Name(Space.TYPE, defined.schemaOid(), object.name());
        }
        if (object instanceof Auxiliary named) {
            return auxiliaryName(named.schemaOid(), named.kind(), named.method(), named.name());
        }
        if (object instanceof UserCollation defined) {
            return new Name(Space.COLLATION, defined.schemaOid(), object.name());
        }
        if (object instanceof Comment comment) {
            return new Name(Space.COMMENT, comment.subjectOid(), object.name());
        }
        if (object instanceof Schema) {
            return new Name(Space.SCHEMA, 0, object.name());
        }
        if (object instanceof InstalledExtension) {
            return new Name(Space.EXTENSION, 0, object.name());
        }
        if (object instanceof PublicationMember member) {
            return new Name(Space.PUBLICATION, member.subjectOid(), object.name());
        }
        if (object instanceof ReplicationOrigin) {
            return new Name(Space.ORIGIN, 0, object.name());
        }
        if (object instanceof Publication) {
            return new Name(Space.PUBLICATION, 0, object.name());
        }
        return new Name(object instanceof Database ? Space.DATABASE : Space.ROLE, 0, object.name());
    }
}
