package gajah.sql.catalog;

import gajah.sql.type.CompositeType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What tables, views and types do alike with their immutable lists of parts. */
final class Parts {
    private Parts() {}

    static <T> List<T> set(List<T> parts, int position, T part) {
        List<T> changed = new ArrayList<>(parts);
        if (position == changed.size()) {
            changed.add(part);
        } else {
            changed.set(position, part);
        }
        return List.copyOf(changed);
    }

    static <T> List<T> put(List<T> parts, T part, ToIntFunction<T> oid, Comparator<T> order) {
        List<T> changed = new ArrayList<>(without(parts, oid.applyAsInt(part), oid));
        changed.add(part);
        changed.sort(order);
        return List.copyOf(changed);
    }

    static <T> List<T> without(List<T> parts, int unwanted, ToIntFunction<T> oid) {
        List<T> changed = new ArrayList<>(parts);
        changed.removeIf(part -> oid.applyAsInt(part) == unwanted);
        return List.copyOf(changed);
    }

    /** The row type of a table or view: the old one, if it still fits. */
    static CompositeType rowType(int relationOid, String name, List<Column> columns, @Nullable CompositeType old) {
        if (old != null && fits(old, name, columns)) {
            return old;
        }
        List<CompositeType.Attribute> attributes = new ArrayList<>();
        for (Column column : columns) {
            attributes.add(
                    new CompositeType.Attribute(column.name(), column.type(), column.typmod(), column.dropped()));
        }
        return new CompositeType(UserType.identity(relationOid + 1, name), attributes);
    }

    static boolean fits(CompositeType type, String name, List<Column> columns) {
        List<CompositeType.Attribute> attributes = type.attributes();
        if (!type.name().equals(name) || attributes.size() != columns.size()) {
            return false;
        }
        for (int position = 0; position < columns.size(); position++) {
            CompositeType.Attribute attribute = attributes.get(position);
            Column column = columns.get(position);
            if (attribute.type() != column.type()
                    || attribute.typmod() != column.typmod()
                    || !attribute.name().equals(column.name())) {
                return false;
            }
        }
        return true;
    }

    /** What any table or view refers to. */
    static List<Integer> references(Tabular relation) {
        List<Integer> references = new ArrayList<>(List.of(relation.schemaOid()));
        for (Column column : relation.columns()) {
            UserType.addReference(column.type(), references);
            if (column.defaultValue() != null) {
                references.addAll(column.defaultValue().references());
            }
        }
        for (Trigger trigger : relation.triggers()) {
            references.addAll(trigger.references());
        }
        StoredQuery query = relation.query();
        if (query != null) {
            references.addAll(query.references());
        }
        return references;
    }
}
