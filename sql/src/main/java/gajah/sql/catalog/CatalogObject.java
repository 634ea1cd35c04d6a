package gajah.sql.catalog;

import java.util.List;

/** Something that a catalog holds under its OID. */
public sealed interface CatalogObject
        permits Schema,
                Tabular,
                Sequence,
                UserType,
                UserRoutine,
                Publication,
                PublicationMember,
                ReplicationOrigin,
                InstalledExtension,
                UserOperator,
                UserCast,
                UserCollation,
                Auxiliary,
                Comment,
                AccessObject,
                Database,
                Role {
    int oid();

    String name();

    /** The OIDs of the objects and row types that this one, or a part of it, depends on. */
    default List<Integer> references() {
        return List.of();
    }
}
