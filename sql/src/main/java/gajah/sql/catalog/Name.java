package gajah.sql.catalog;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an object is looked up by. Each kind of object has a space of its own.
 *
 * @param scope the schema's OID or, for a comment or the like, its subject's; 0 in a space that has no parts
 */
record Name(Space space, int scope, String name) {

    enum Space {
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

    // Not a switch over types, whose bootstrap would be on the start-up path.
    static Name of(CatalogObject object) {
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
            return ofAuxiliary(named.schemaOid(), named.kind(), named.method(), named.name());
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

    static Name ofAuxiliary(int schemaOid, String kind, String method, String name) {
        return new Name(Space.AUXILIARY, schemaOid, kind + " " + method + " " + name);
    }

    static Set<Name> ofConstraints(@Nullable CatalogObject holder) {
        Set<Name> names = new HashSet<>();
        if (holder instanceof Table || holder instanceof UserType) {
            int schemaOid = of(holder).scope();
            for (String name : Constraints.of(holder).keySet()) {
                names.add(new Name(Space.CONSTRAINT, schemaOid, name));
            }
            for (Referral referral : holder instanceof Table table ? table.referrals() : List.<Referral>of()) {
                names.add(new Name(Space.CONSTRAINT, schemaOid, referral.name()));
            }
        }
        return names;
    }

    static Name ofIndex(Table table, Index index) {
        return new Name(Space.RELATION, table.schemaOid(), index.name());
    }

    // Written out because the generated methods cost a bootstrap at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name that && space == that.space && scope == that.scope && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return (name.hashCode() * 31 + scope) * 31 + space.ordinal();
    }
}
