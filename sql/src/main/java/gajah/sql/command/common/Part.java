package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserType;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be dropped, or can depend on something: a catalog object, or one piece of it.
 *
 * @param id a column's position for a column or its default; else the piece's own OID
 */
public record Part(int holderOid, Kind kind, int id) {
    public enum Kind {
        OBJECT,
        /** Also an attribute of a composite type. */
        COLUMN,
        DEFAULT,
        INDEX,
        CHECK,
        FOREIGN_KEY,
        TRIGGER
    }

    public static Part object(int oid) {
        return new Part(oid, Kind.OBJECT, oid);
    }

    /** The object or the index with this OID. */
    public static Part of(Catalog catalog, int oid) {
        return catalog.relation(oid) instanceof TableIndex index
                ? new Part(index.table().oid(), Kind.INDEX, oid)
                : object(oid);
    }

    /** The object's parts that refer to an object, an index or a type. */
    static List<Part> referringTo(int oid, CatalogObject object) {
        List<Part> parts = new ArrayList<>();
        switch (object) {
            case Tabular relation -> addOfRelation(oid, relation, parts);
            case UserType type -> addOfType(oid, type, parts);
            default -> addIf(object.references().contains(oid), object(object.oid()), parts);
        }
        return parts;
    }

    private static void addOfRelation(int oid, Tabular relation, List<Part> parts) {
        int holder = relation.oid();
        StoredQuery query = relation.query();
        addIf(
                relation.schemaOid() == oid
                        || (query != null && query.references().contains(oid)),
                object(holder),
                parts);
        for (int position = 0; position < relation.columns().size(); position++) {
            Column column = relation.columns().get(position);
            Part whole = query == null ? new Part(holder, Kind.COLUMN, position) : object(holder);
            addIf(UserType.mentions(column.type(), oid), whole, parts);
            addIf(
                    names(column.defaultValue(), oid),
                    column.isGenerated() ? whole : new Part(holder, Kind.DEFAULT, position),
                    parts);
        }
        if (relation instanceof Table table) {
            addIf(table.lineage().parentOids().contains(oid) || table.ofTypeOid() == oid, object(holder), parts);
            addIf(
                    table.partitionKey() != null
                            && table.partitionKey().classOids().contains(oid),
                    object(holder),
                    parts);
            addIf(
                    table.partitionKey() != null
                            && table.partitionKey().keys().stream().anyMatch(key -> names(key.expression(), oid)),
                    object(holder),
                    parts);
            addOfChecks(oid, holder, table.checks(), parts);
            for (Index index : table.indexes()) {
                boolean refers = index.expressions().stream().anyMatch(expression -> names(expression, oid))
                        || index.keys().stream()
                                .anyMatch(key -> key.classOid() == oid
                                        || (key.expressionType() != null
                                                && UserCollation.userOid(key.expressionType()) == oid));
                addIf(refers, new Part(holder, Kind.INDEX, index.oid()), parts);
            }
            for (ForeignKey key : table.foreignKeys()) {
                addIf(key.referencedTableOid() == oid, new Part(holder, Kind.FOREIGN_KEY, key.oid()), parts);
            }
        }
        for (Trigger trigger : relation.triggers()) {
            addIf(trigger.references().contains(oid), new Part(holder, Kind.TRIGGER, trigger.oid()), parts);
        }
    }

    private static void addOfType(int oid, UserType defined, List<Part> parts) {
        boolean whole = defined.schemaOid() == oid
                || names(defined.rules().defaultValue(), oid)
                || defined.foundations().contains(oid);
        addIf(whole, object(defined.oid()), parts);
        if (defined.type() instanceof CompositeType composite) {
            for (int position = 0; position < composite.attributes().size(); position++) {
                Type type = composite.attributes().get(position).type();
                addIf(UserType.mentions(type, oid), new Part(defined.oid(), Kind.COLUMN, position), parts);
            }
        }
        addOfChecks(oid, defined.oid(), defined.rules().checks(), parts);
    }

    private static void addOfChecks(int oid, int holder, List<Table.Check> checks, List<Part> parts) {
        for (Table.Check check : checks) {
            addIf(names(check.condition(), oid), new Part(holder, Kind.CHECK, check.oid()), parts);
        }
    }

    private static boolean names(@Nullable StoredExpression expression, int oid) {
        return expression != null && expression.references().contains(oid);
    }

    private static void addIf(boolean condition, Part part, List<Part> parts) {
        if (condition) {
            parts.add(part);
        }
    }

    /** The holder without this piece. */
    CatalogObject removeFrom(CatalogObject holder) {
        if (holder instanceof UserType defined) {
            return kind == Kind.CHECK ? defined.withRules(defined.rules().withoutCheck(id)) : withoutAttribute(defined);
        }
        Tabular relation = (Tabular) holder;
        return switch (kind) {
            case COLUMN -> relation.withColumn(id, relation.columns().get(id).asDropped(id));
            case DEFAULT ->
                relation.withColumn(id, relation.columns().get(id).withGeneration(Column.Generation.NONE, null));
            case INDEX -> ((Table) relation).withoutIndex(id);
            case CHECK -> ((Table) relation).withoutCheck(id);
            case FOREIGN_KEY -> ((Table) relation).withoutForeignKey(id);
            case TRIGGER -> relation.withoutTrigger(id);
            case OBJECT -> throw new AssertionError("not a piece");
        };
    }

    private UserType withoutAttribute(UserType defined) {
        List<CompositeType.Attribute> attributes = new ArrayList<>(((CompositeType) defined.type()).attributes());
        attributes.set(
                id,
                new CompositeType.Attribute(
                        Column.droppedName(id),
                        Column.remainsOf(attributes.get(id).type()),
                        Type.NO_TYPMOD,
                        true));
        return defined.withType(new CompositeType(UserType.identity(defined.oid(), defined.name()), attributes));
    }
}
