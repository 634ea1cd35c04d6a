package gajah.sql.catalog;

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
        EVENT_TRIGGER,
        PUBLICATION,
        ORIGIN,
        EXTENSION,
        DATABASE,
        ACCESS,
        ROLE
    }

    static Name of(CatalogObject object) {
        return switch (object) {
            case AccessObject rule -> new Name(Space.ACCESS, rule.group(), "");
            case Tabular relation -> new Name(Space.RELATION, relation.schemaOid(), object.name());
            case Sequence sequence -> new Name(Space.RELATION, sequence.schemaOid(), object.name());
            // There are few operators and casts, and every analysis asks for all of them.
            case UserOperator operator -> new Name(Space.OPERATOR, 0, "");
            case UserCast cast -> new Name(Space.CAST, 0, "");
            case UserRoutine routine -> new Name(Space.ROUTINE, routine.schemaOid(), object.name());
            case UserType defined -> new Name(Space.TYPE, defined.schemaOid(), object.name());
            case Auxiliary.EventTrigger trigger -> new Name(Space.EVENT_TRIGGER, 0, "");
            case Auxiliary named -> ofAuxiliary(named.schemaOid(), named.kind(), named.method(), named.name());
            case UserCollation defined -> new Name(Space.COLLATION, defined.schemaOid(), object.name());
            case Comment comment -> new Name(Space.COMMENT, comment.subjectOid(), object.name());
            case Schema schema -> new Name(Space.SCHEMA, 0, object.name());
            case InstalledExtension extension -> new Name(Space.EXTENSION, 0, object.name());
            case PublicationMember member -> new Name(Space.PUBLICATION, member.subjectOid(), object.name());
            case Publication publication -> new Name(Space.PUBLICATION, 0, object.name());
            case ReplicationOrigin origin -> new Name(Space.ORIGIN, 0, object.name());
            case Database database -> new Name(Space.DATABASE, 0, object.name());
            case Role role -> new Name(Space.ROLE, 0, object.name());
        };
    }

    static Name ofAuxiliary(int schemaOid, String kind, String method, String name) {
        return new Name(Space.AUXILIARY, schemaOid, kind + " " + method + " " + name);
    }

    static Name ofIndex(Table table, Index index) {
        return new Name(Space.RELATION, table.schemaOid(), index.name());
    }
}
