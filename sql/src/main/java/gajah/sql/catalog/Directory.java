package gajah.sql.catalog;

import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A catalog's objects by OID, and the secondary maps that find them in other ways. Immutable. */
final class Directory {
    private static final int MAX_SCANNED = 16;

    // These are assigned only while a copy is being made, before anyone else sees it.
    private PersistentMap<Integer, CatalogObject> objects = new PersistentMap<>();
    private PersistentMap<Name, List<Integer>> oidsByName = new PersistentMap<>();
    private PersistentMap<Integer, TableIndex> indexes = new PersistentMap<>();
    private PersistentMap<Long, Integer> tablesByFile = new PersistentMap<>();
    private PersistentMap<Integer, Publication> publications = new PersistentMap<>();
    private PersistentMap<Integer, Table> detaching = new PersistentMap<>();
    private PersistentMap<Integer, PersistentMap<Integer, Integer>> dependentsByOid = new PersistentMap<>();

    private PersistentMap<Name, PersistentMap<Integer, Integer>> holdersByConstraint = new PersistentMap<>();

    @Nullable
    CatalogObject object(int oid) {
        return objects.get(oid);
    }

    List<CatalogObject> objects() {
        return objects.values();
    }

    @Nullable
    TableIndex index(int oid) {
        return indexes.get(oid);
    }

    /** A row type has the OID after its relation's, and an array type the one after its element's. */
    @Nullable
    CatalogObject definer(int typeOid) {
        for (int oid = typeOid; oid >= typeOid - 2; oid--) {
            CatalogObject object = objects.get(oid);
            if (Catalog.typeOf(object) instanceof Type type && (type.oid() == typeOid || type.oid() + 1 == typeOid)) {
                return object;
            }
        }
        return null;
    }

    @Nullable
    Table tableByFile(long fileId) {
        Integer oid = tablesByFile.get(fileId);
        return oid == null ? null : (Table) objects.get(oid);
    }

    List<Publication> publications() {
        return publications.values();
    }

    List<Table> detaching() {
        return detaching.values();
    }

    List<Integer> dependents(int oid) {
        PersistentMap<Integer, Integer> dependents = dependentsByOid.get(oid);
        return dependents == null ? List.of() : dependents.values();
    }

    /** Null if there are none. */
    @Nullable
    PersistentMap<Integer, Integer> holders(int schemaOid, String constraint) {
        return holdersByConstraint.get(new Name(Name.Space.CONSTRAINT, schemaOid, constraint));
    }

    List<Integer> oids(Name name) {
        List<Integer> oids = oidsByName.get(name);
        return oids == null ? List.of() : oids;
    }

    /** A copy with the object under the OID; null removes what is there. */
    Directory with(int oid, @Nullable CatalogObject object) {
        Directory copy = new Directory();
        copy.objects = objects.with(oid, object);
        copy.oidsByName = oidsByName;

        copy.indexes = indexes;

        copy.tablesByFile = tablesByFile;
        copy.publications = publications;
        Table leaving = object instanceof Table table && table.partitioning().detaching() ? table : null;
        copy.detaching = leaving == null && detaching.isEmpty() ? detaching : detaching.with(oid, leaving);
        copy.dependentsByOid = dependentsByOid;
        copy.holdersByConstraint = holdersByConstraint;
        CatalogObject old = objects.get(oid);
        if (old instanceof Table before && object instanceof Table after && keepsItsNames(before, after)) {
            copy.relist(before, after);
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

    /** Most changes only add to a table, and then few of its entries in the secondary maps change. */
    private static boolean keepsItsNames(Table before, Table after) {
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
        return keeps;
    }

    private void relist(Table before, Table after) {
        listIndexes(after, true);
        for (int n = before.indexes().size(); n < after.indexes().size(); n++) {
            Index index = after.indexes().get(n);
            listName(Name.ofIndex(after, index), index.oid(), true);
        }
        List<Integer> oldReferences = before.references();
        List<Integer> references = after.references();
        if (!references.equals(oldReferences)) {
            listReferences(after.oid(), missingFrom(references, oldReferences), false);
            listReferences(after.oid(), missingFrom(oldReferences, references), true);
        }
        List<String> oldNames = Constraints.names(before);
        List<String> names = Constraints.names(after);
        if (!names.equals(oldNames)) {
            listConstraints(after, missingFrom(names, oldNames), false);
            listConstraints(after, missingFrom(oldNames, names), true);
        }
    }

    private static <T> List<T> missingFrom(List<T> known, List<T> wanted) {
        List<T> missing = new ArrayList<>(wanted);
        missing.removeAll(known.size() > MAX_SCANNED ? new HashSet<>(known) : known);
        return missing;
    }

    private void listConstraints(CatalogObject holder, List<String> names, boolean present) {
        for (String name : names) {
            Name key = new Name(Name.Space.CONSTRAINT, Name.of(holder).scope(), name);
            holdersByConstraint = withMember(holdersByConstraint, key, holder.oid(), present);
        }
    }

    /** Enters the object in the secondary maps, or takes it out of them. */
    private void list(CatalogObject object, boolean present) {
        listName(Name.of(object), object.oid(), present);
        listReferences(object.oid(), object.references(), present);
        listConstraints(object, Constraints.names(object), present);
        if (object instanceof Publication publication) {
            publications = publications.with(object.oid(), present ? publication : null);
        }
        if (object instanceof Table table) {
            tablesByFile = tablesByFile.with(table.fileId(), present ? table.oid() : null);
            if (table.largeValueFileId() != 0) {
                tablesByFile = tablesByFile.with(table.largeValueFileId(), present ? table.oid() : null);
            }
            listIndexes(table, present);
            for (Index index : table.indexes()) {
                listName(Name.ofIndex(table, index), index.oid(), present);
            }
        }
    }

    private void listReferences(Integer oid, List<Integer> references, boolean present) {
        for (Integer reference : references) {
            dependentsByOid = withMember(dependentsByOid, reference, oid, present);
        }
    }

    /** These sets can be large: all of a schema's objects depend on it, and partitions share constraints' names. */
    private static <K> PersistentMap<K, PersistentMap<Integer, Integer>> withMember(
            PersistentMap<K, PersistentMap<Integer, Integer>> sets, K key, Integer oid, boolean present) {
        PersistentMap<Integer, Integer> old = sets.get(key);
        PersistentMap<Integer, Integer> members =
                (old == null ? new PersistentMap<Integer, Integer>() : old).with(oid, present ? oid : null);
        return sets.with(key, members.isEmpty() ? null : members);
    }

    private void listIndexes(Table table, boolean present) {
        for (Index index : table.indexes()) {
            indexes = indexes.with(index.oid(), present ? new TableIndex(table, index) : null);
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
}
