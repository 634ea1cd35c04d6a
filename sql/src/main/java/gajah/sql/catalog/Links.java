package gajah.sql.catalog;

import gajah.sql.type.CollatedType;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes an object agree with a catalog: it gets that catalog's {@link Type} objects, so that types can be compared by
 * identity, and a table gets its children and the foreign keys that point to it. None of that is stored.
 */
public final class Links {
    private final Catalog catalog;
    private boolean changed;

    private Links(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Stands for a user's type in what was just read, until a catalog that has the type takes the object in. */
    public static Type placeholder(int oid) {
        return new CompositeType(UserType.identity(oid, Integer.toString(oid)), List.of());
    }

    public static Type placeholder(Type placeholder, Collation collation) {
        return placeholder.elementType() instanceof Type element
                ? Types.arrayOf(new CollatedType(element, collation))
                : new CollatedType(placeholder, collation);
    }

    /** The same object if it agrees already. */
    static CatalogObject link(CatalogObject object, Catalog catalog) {
        return new Links(catalog).link(object);
    }

    private CatalogObject link(CatalogObject object) {
        if (object instanceof Tabular relation) {
            Tabular linked = keepRowType(linkColumns(relation));
            return linked instanceof Table table ? linkKeys(table) : linked;
        }
        if (object instanceof UserType defined) {
            Type type = linkInside(defined.type());
            return changed ? defined.withType(type) : defined;
        }
        if (object instanceof UserRoutine routine) {
            UserRoutine linked = routine.withTypes(this::current);
            return changed ? linked : routine;
        }
        return object;
    }

    private Tabular linkColumns(Tabular relation) {
        List<Column> columns = new ArrayList<>();
        for (Column column : relation.columns()) {
            Type type = current(column.type());
            columns.add(type == column.type() ? column : column.withType(type, column.typmod()));
        }
        return changed ? relation.withColumns(columns) : relation;
    }

    /** A relation that was read from the WAL has a row type of its own, even if nothing changed in that. */
    private Tabular keepRowType(Tabular relation) {
        if (catalog.object(relation.oid()) instanceof Tabular old
                && old.rowType() != relation.rowType()
                && Parts.fits(old.rowType(), relation.name(), relation.columns())) {
            return relation instanceof Table table
                    ? table.withRowType(old.rowType())
                    : ((View) relation).withRowType(old.rowType());
        }
        return relation;
    }

    private Table linkKeys(Table table) {
        changed = false;
        List<Index> indexes = new ArrayList<>();
        for (Index index : table.indexes()) {
            indexes.add(index.withKeys(current(index.keys())));
        }
        Partitioning partitioning = table.partitioning();
        if (partitioning.key() != null) {
            partitioning = partitioning.withKey(
                    partitioning.key().withKeys(current(partitioning.key().keys())));
        }
        Table linked = changed ? table.withIndexes(indexes).withPartitioning(partitioning) : table;
        Table old = catalog.table(table.oid());
        if (old != null) {
            boolean current = old.inboundKeys().equals(table.inboundKeys())
                    && old.childOids().equals(table.childOids());
            return withReferrer(
                    current ? linked : linked.withReferrers(old.inboundKeys(), old.childOids()), old, table);
        }
        if (!linked.inboundKeys().isEmpty() || !linked.childOids().isEmpty()) {
            linked = linked.withReferrers(List.of(), List.of());
        }
        for (CatalogObject dependent : catalog.dependents(table.oid())) {
            if (dependent instanceof Table other) {
                linked = withReferrer(linked, null, other);
            }
        }
        return withReferrer(linked, null, table);
    }

    /**
     * The table, once another that may refer to it or inherit from it has come, changed or gone. Often the same object.
     */
    static Table withReferrer(Table target, @Nullable Table before, @Nullable Table after) {
        List<ForeignKey> lost = keysTo(target, before);
        List<ForeignKey> gained = keysTo(target, after);
        boolean isChild = isChild(after, target);
        if (lost.equals(gained) && isChild(before, target) == isChild) {
            return target;
        }
        Integer oid = Objects.requireNonNull(after == null ? before : after).oid();
        List<ForeignKey> inbound = new ArrayList<>(target.inboundKeys());
        inbound.removeIf(key -> key.tableOid() == oid);
        inbound.addAll(gained);
        inbound.sort(Comparator.comparingInt(ForeignKey::oid));
        List<Integer> children = new ArrayList<>(target.childOids());
        int place = Collections.binarySearch(children, oid);
        if (place < 0 && isChild) {
            children.add(-place - 1, oid);
        } else if (place >= 0 && !isChild) {
            children.remove(/* index */ place);
        }
        return target.withReferrers(inbound, children);
    }

    private static boolean isChild(@Nullable Table table, Table parent) {
        return table != null
                && table.lineage().parentOids().contains(parent.oid())
                && !table.partitioning().detaching();
    }

    private static List<ForeignKey> keysTo(Table target, @Nullable Table from) {
        List<ForeignKey> found = new ArrayList<>();
        for (ForeignKey key : from == null ? List.<ForeignKey>of() : from.foreignKeys()) {
            if (key.referencedTableOid() == target.oid()) {
                found.add(key);
            }
        }
        return found;
    }

    private Type linkInside(Type type) {
        TypeIdentity identity = UserType.identity(type.oid(), type.name());
        if (type instanceof DomainType domain) {
            return new DomainType(identity, current(domain.underlying()), domain.underlyingTypmod());
        }
        if (type instanceof RangeType range) {
            return new RangeType(identity, range.multirange().identity(), current(range.subtype()), range.traits());
        }
        if (type instanceof MultirangeType ranges) {
            return ((RangeType) current(ranges.range())).multirange();
        }
        if (type instanceof CompositeType composite) {
            List<CompositeType.Attribute> attributes = new ArrayList<>();
            for (CompositeType.Attribute old : composite.attributes()) {
                attributes.add(
                        new CompositeType.Attribute(old.name(), current(old.type()), old.typmod(), old.dropped()));
            }
            return new CompositeType(identity, attributes);
        }
        return type;
    }

    private List<Index.Key> current(List<Index.Key> keys) {
        List<Index.Key> linked = new ArrayList<>();
        for (Index.Key key : keys) {
            Type type = key.expressionType();
            linked.add(
                    key.expression() == null || type == null
                            ? key
                            : key.withExpression(key.expression(), current(type)));
        }
        return List.copyOf(linked);
    }

    private Type current(Type type) {
        Type found = type.oid() < Catalog.FIRST_USER_OID ? null : catalog.type(type.oid());
        if (found == null) {
            return type;
        }
        if (found == type.bare()) {
            return type;
        }
        changed = true;
        return type.bare() == type ? found : found.withCollation(type.collation());
    }
}
