package gajah.sql.catalog;

/** Tables, indexes and sequences, which share one space of names in each schema. */
public sealed interface Relation permits Table, TableIndex, Sequence {
    int oid();

    int schemaOid();

    String name();
}
