package gajah.sql.catalog;

import gajah.sql.syntax.Keywords;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An enum, a domain or a composite type of its own. It takes three OIDs in a row: its own, its array type's and, for a
 * composite, its entry's in {@code pg_class}. Any change makes a new {@link #type}, so that plans that use it are made
 * again.
 *
 * @param rules empty unless it is a domain
 */
public record UserType(int schemaOid, Type type, Rules rules) implements CatalogObject {
    public static final int OIDS = 3;

    /**
     * A domain's default and constraints. The checks are in order of name, and call the value VALUE.
     *
     * @param notNull its NOT NULL constraint, if it has one
     */
    public record Rules(
            @Nullable StoredExpression defaultValue, Column.@Nullable NotNull notNull, List<Table.Check> checks) {
        public static final Rules NONE = new Rules(null, null, List.of());

        public Rules withDefault(@Nullable StoredExpression value) {
            return new Rules(value, notNull, checks);
        }

        public Rules withNotNull(Column.@Nullable NotNull constraint) {
            return new Rules(defaultValue, constraint, checks);
        }

        /** Adds the check, or replaces the one with its OID. */
        public Rules withCheck(Table.Check check) {
            return new Rules(
                    defaultValue,
                    notNull,
                    Parts.put(checks, check, Table.Check::oid, Comparator.comparing(Table.Check::name)));
        }

        public Rules withoutCheck(int checkOid) {
            return new Rules(defaultValue, notNull, Parts.without(checks, checkOid, Table.Check::oid));
        }
    }

    public static TypeIdentity identity(int oid, String name) {
        return new TypeIdentity(oid, oid + 1, name, Keywords.quoteIdentifier(name));
    }

    /** The OID of the type, or of an array's element type, if a user made that; else 0. */
    public static int userOid(Type type) {
        Type element = type.elementType();
        int oid = element == null || type instanceof DomainType ? type.oid() : element.oid();
        return oid >= Catalog.FIRST_USER_OID ? oid : 0;
    }

    static void addReference(Type type, List<Integer> references) {
        if (userOid(type) != 0) {
            references.add(userOid(type));
        }
    }

    @Override
    public int oid() {
        return type.oid();
    }

    @Override
    public String name() {
        return type.name();
    }

    /** A composite's {@code typrelid}. */
    public int relationOid() {
        return type instanceof CompositeType ? oid() + 2 : 0;
    }

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(List.of(schemaOid));
        if (type instanceof DomainType domain) {
            addReference(domain.underlying(), references);
        } else if (type instanceof CompositeType composite) {
            for (CompositeType.Attribute attribute : composite.attributes()) {
                addReference(attribute.type(), references);
            }
        }
        if (rules.defaultValue() != null) {
            references.addAll(rules.defaultValue().references());
        }
        for (Table.Check check : rules.checks()) {
            references.addAll(check.condition().references());
        }
        return references;
    }

    public UserType withType(Type newType) {
        return new UserType(schemaOid, newType, rules);
    }

    public UserType withRules(Rules newRules) {
        return new UserType(schemaOid, renamed(name()), newRules);
    }

    public UserType withName(int newSchemaOid, String newName) {
        return new UserType(newSchemaOid, renamed(newName), rules);
    }

    private Type renamed(String newName) {
        TypeIdentity identity = identity(oid(), newName);
        return switch (type) {
            case EnumType labelled -> new EnumType(identity, labelled.labels());
            case DomainType domain -> new DomainType(identity, domain.underlying(), domain.underlyingTypmod());
            case CompositeType composite -> new CompositeType(identity, composite.attributes());
            default -> throw DatabaseException.unsupported("renaming or moving a type of an extension");
        };
    }
}
