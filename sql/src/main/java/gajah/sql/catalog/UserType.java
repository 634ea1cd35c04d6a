package gajah.sql.catalog;

import gajah.sql.syntax.Keywords;
import gajah.sql.type.BaseType;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type that a user defined, apart from a relation's row type. It takes three OIDs in a row: its own, its array type's
 * and, for a composite, its entry's in {@code pg_class}. Any change makes a new {@link #type}, so that plans that use
 * it are made again.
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

    /** Whether the type is, or is an array of, the user's type with this OID, or has the collation with it. */
    public static boolean mentions(Type type, int oid) {
        return userOid(type) == oid || UserCollation.userOid(type) == oid;
    }

    /**
     * The OID of the type that the object is a part of, and is dropped with: for a range's multirange, and their
     * constructors. Else 0.
     */
    public static int ownerOf(CatalogObject object) {
        if (object instanceof UserType defined && defined.type instanceof MultirangeType ranges) {
            return ranges.range().oid();
        }
        if (object instanceof UserRoutine routine
                && routine.language().equals(InstalledExtension.LANGUAGE)
                && routine.body().contains("range_constructor")) {
            return routine.resultType().oid();
        }
        return 0;
    }

    /** What the type as a whole is made from, apart from its schema, its rules and a composite's fields. */
    public List<Integer> foundations() {
        List<Integer> references = new ArrayList<>();
        if (type instanceof DomainType domain) {
            addReference(domain.underlying(), references);
        } else if (type instanceof RangeType range) {
            addReference(range.subtype(), references);
            references.addAll(
                    List.of(range.traits().canonicalOid(), range.traits().differenceOid()));
        } else if (type instanceof MultirangeType ranges) {
            references.add(ranges.range().oid());
        } else if (type instanceof BaseType base) {
            references.addAll(base.traits().functionOids());
        }
        references.removeIf(oid -> oid < Catalog.FIRST_USER_OID);
        return references;
    }

    static void addReference(Type type, List<Integer> references) {
        if (UserCollation.userOid(type) != 0) {
            references.add(UserCollation.userOid(type));
        }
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
        references.addAll(foundations());
        if (type instanceof CompositeType composite) {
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
            case RangeType range ->
                new RangeType(identity, range.multirange().identity(), range.subtype(), range.traits());
            case MultirangeType ranges ->
                new RangeType(
                                ranges.range().identity(),
                                identity,
                                ranges.subtype(),
                                ranges.range().traits())
                        .multirange();
            case BaseType base -> new BaseType(identity, BaseType.representationOf(base), base.traits());
            case ShellType shell -> new ShellType(identity);
            default -> throw DatabaseException.unsupported("renaming or moving a type of an extension");
        };
    }
}
