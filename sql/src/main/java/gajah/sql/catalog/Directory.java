package gajah.sql.catalog;

import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A catalog's objects by OID, and the secondary maps that find them in other ways. Immutable. */
final class Directory {
    // These are assigned only while a copy is being made, before anyone else sees it.
    private PersistentMap<Integer, CatalogObject> objects = new PersistentMap<>();
    private PersistentMap<Name, List<Integer>> oidsByName = new PersistentMap<>();
    private PersistentMap<Integer, TableIndex> indexes = new PersistentMap<>();
    private PersistentMap<Integer, CatalogObject> definersByType = new PersistentMap<>();
    private PersistentMap<Long, Table> tablesByFile = new PersistentMap<>();
    private PersistentMap<Integer, Publication> publications = new PersistentMap<>();
    private PersistentMap<Integer, PersistentMap<Integer, Integer>> dependentsByOid = new PersistentMap<>();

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

    @Nullable
    CatalogObject definer(int typeOid) {
        return definersByType.get(typeOid);
    }

    @Nullable
    Table tableByFile(long fileId) {
        return tablesByFile.get(fileId);
    }

    List<Publication> publications() {
        return publications.values();
    }

    List<Integer> dependents(int oid) {
        PersistentMap<Integer, Integer> dependents = dependentsByOid.get(oid);
        return dependents == null ? List.of() : dependents.values();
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
        copy.definersByType = definersByType;
        copy.tablesByFile = tablesByFile;
        copy.publications = publications;
        copy.dependentsByOid = dependentsByOid;
        CatalogObject old = objects.get(oid);
        copy.listConstraints(oid, Name.ofConstraints(old), Name.ofConstraints(object));
        if (old instanceof Table before && object instanceof Table after && keepsItsEntries(before, after)) {
            copy.listReferences(oid, missingFrom(before.references(), after.references()), true);
            copy.listParts(after, true);
            for (Index index : after.indexes()
                    .subList(before.indexes().size(), after.indexes().size())) {
                copy.listName(Name.ofIndex(after, index), index.oid(), true);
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

    /** Enters the object in the secondary maps, or takes it out of them. */
    private void list(CatalogObject object, boolean present) {
        listName(Name.of(object), object.oid(), present);
        listReferences(object.oid(), object.references(), present);
        listParts(object, present);
        if (object instanceof Table table) {
            for (Index index : table.indexes()) {
                listName(Name.ofIndex(table, index), index.oid(), present);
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
        Type type = Catalog.typeOf(object);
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
}
