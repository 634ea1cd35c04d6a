package gajah.sql.catalog;

/** Tables, views, indexes and sequences, which share one space of names in each schema. */
public sealed interface Relation permits Tabular, TableIndex, Sequence {
    int oid();

    int schemaOid();

    String name();
}
