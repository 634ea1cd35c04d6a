package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds where values of a user's type are kept. */
public final class TypeUses {
    /** A table's column that holds the type; directly if it is of the type or of a domain over it. */
    public record Use(Table table, int position, boolean direct) {}

    private TypeUses() {}

    public static List<Use> columnsHolding(Catalog catalog, Type type) {
        List<Use> uses = new ArrayList<>();
        collect(catalog, type.oid(), true, new HashSet<>(), uses);
        return uses;
    }

    private static void collect(Catalog catalog, int typeOid, boolean direct, Set<Integer> seen, List<Use> uses) {
        for (CatalogObject dependent : seen.add(typeOid) ? catalog.dependents(typeOid) : List.<CatalogObject>of()) {
            Type built = Catalog.typeOf(dependent);
            if (built instanceof DomainType domain && UserType.userOid(domain.underlying()) == typeOid) {
                collect(catalog, domain.oid(), direct && domain.underlying().oid() == typeOid, seen, uses);
            } else if (built instanceof RangeType || built instanceof MultirangeType) {
                collect(catalog, built.oid(), false, seen, uses);
            } else if (built instanceof CompositeType row) {
                for (int position = 0; position < row.attributes().size(); position++) {
                    Type held = row.attributes().get(position).type();
                    if (UserType.userOid(held) == typeOid) {
                        if (dependent instanceof Table table) {
                            uses.add(new Use(table, position, direct && held.oid() == typeOid));
                        }
                        collect(catalog, row.oid(), false, seen, uses);
                    }
                }
            }
        }
    }

    /** For a change that would have to rewrite the type's values inside other tables. */
    public static void requireNotStored(Context context, Type type, String kind) {
        List<Use> uses = columnsHolding(context.catalog(), type);
        if (!uses.isEmpty()) {
            throw inTheWay(type, kind, uses.getFirst());
        }
        for (CatalogObject user : context.catalog().dependents(type.oid())) {
            for (Index index : user instanceof Table table ? table.indexes() : List.<Index>of()) {
                if (index.keys().stream()
                        .anyMatch(key -> key.expressionType() != null
                                && key.expressionType().oid() == type.oid())) {
                    throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot alter " + kind + " " + Errors.quote(type.name()) + " because index "
                                    + Errors.quote(index.name()) + " uses it");
                }
            }
        }
    }

    public static DatabaseException inTheWay(Type type, String kind, Use use) {
        String column = use.table().name() + "."
                + use.table().columns().get(use.position()).name();
        return new DatabaseException(
                SqlState.FEATURE_NOT_SUPPORTED,
                "cannot alter " + kind + " " + Errors.quote(type.name()) + " because column " + Errors.quote(column)
                        + " uses " + (kind.equals("table") ? "its row type" : "it"));
    }

    /** A row type must not contain itself. */
    public static void requireNotInside(Type row, Type member) {
        Type inner = member.baseType();
        if (inner.oid() == row.oid()) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "composite type " + row + " cannot be made a member of itself");
        }
        if (inner.elementType() instanceof Type element) {
            requireNotInside(row, element);
        } else if (inner instanceof RangeType range) {
            requireNotInside(row, range.subtype());
        } else if (inner instanceof MultirangeType ranges) {
            requireNotInside(row, ranges.subtype());
        } else if (inner instanceof CompositeType composite) {
            composite.fields().forEach(field -> requireNotInside(row, field.type()));
        }
    }
}
