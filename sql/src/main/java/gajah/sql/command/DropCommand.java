package gajah.sql.command;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.command.relation.ConcurrentIndexes;
import gajah.sql.command.relation.PartitionCopies;
import gajah.sql.command.relation.Sequences;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** DROP of relations, schemas and publications. */
final class DropCommand {
    private final Context context;
    private final Names names;
    private final Definition.Drop drop;
    private final String kind;

    DropCommand(Context context, Definition.Drop drop) {
        this.context = context;
        this.drop = drop;
        names = new Names(context);
        kind = drop.kind().toString().toLowerCase(Locale.ROOT);
    }

    void run() {
        if (drop.concurrently()) {
            dropIndexConcurrently();
            return;
        }
        List<Integer> oids = new ArrayList<>();
        for (QualifiedName name : drop.names()) {
            int oid = switch (drop.kind()) {
                case SCHEMA -> lockSchema(name.name());
                case EXTENSION -> lockExtension(name.name());
                case PUBLICATION -> lockPublication(name.name());
                default -> lockRelation(name);
            };
            if (oid != 0) {
                oids.add(oid);
            }
        }
        Removal.drop(context, oids, drop.cascade());
    }

    private void dropIndexConcurrently() {
        context.requireOwnTransaction("DROP INDEX CONCURRENTLY");
        if (drop.names().size() > 1 || drop.cascade()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "DROP INDEX CONCURRENTLY does not support "
                            + (drop.names().size() > 1 ? "dropping multiple objects" : "CASCADE"));
        }
        int oid = lockRelation(drop.names().getFirst());
        if (!(context.catalog().relation(oid) instanceof TableIndex(Table table, Index index))) {
            return;
        }
        if (!ConcurrentIndexes.suits(context, table)) {
            Removal.drop(context, List.of(oid), false);
        } else if (table.partitionKey() != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot drop partitioned index " + Errors.quote(index.name()) + " concurrently");
        } else {
            new ConcurrentIndexes(context, table).drop(index);
        }
    }

    private int skip(DatabaseException missing) {
        Errors.failOrSkip(context, drop.ifExists(), missing);
        return 0;
    }

    private int lockSchema(String name) {
        Schema schema = names.findAndLockSchema(name, LockMode.ACCESS_EXCLUSIVE);
        if (schema == null) {
            return skip(Errors.missingSchema(name));
        }
        if (schema.isSystem()) {
            throw Errors.requiredBySystem("drop", "schema " + name);
        }
        return schema.oid();
    }

    private int lockExtension(String name) {
        InstalledExtension extension = new Extensions(context).findAndLock(name, LockMode.ACCESS_EXCLUSIVE);
        return extension == null ? skip(Errors.missing(SqlState.UNDEFINED_OBJECT, kind, name)) : extension.oid();
    }

    private int lockPublication(String name) {
        Publication publication = context.catalog().publication(name);
        if (publication == null || !names.lock(publication.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            return skip(Errors.missing(SqlState.UNDEFINED_OBJECT, kind, name));
        }
        return publication.oid();
    }

    private int lockRelation(QualifiedName name) {
        Relation relation = names.findAndLock(
                name, drop.concurrently() ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE);
        if (relation == null) {
            if (names.isCompositeType(name)) {
                throw Errors.isNot(name.name(), Errors.withArticle(kind)).hint("Use DROP TYPE to remove a type.");
            }
            boolean index = drop.kind() == Definition.ObjectKind.INDEX;
            return skip(names.missing(
                    name, index ? SqlState.UNDEFINED_OBJECT : SqlState.UNDEFINED_TABLE, kind, name.name()));
        }
        String actual = ObjectDescriptions.kindOf(relation);
        if (!actual.equals(kind)) {
            throw Errors.isNot(name.name(), Errors.withArticle(kind))
                    .hint("Use DROP " + actual.toUpperCase(Locale.ROOT) + " to remove " + Errors.withArticle(actual)
                            + ".");
        }
        if (relation instanceof TableIndex(Table table, Index index) && index.purpose() != Index.Purpose.INDEX) {
            throw requiredBy(relation, Part.of(context.catalog(), index.oid()));
        }
        if (relation instanceof TableIndex index) {
            PartitionCopies.requireOwn(
                    index.table(), index.oid(), SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "drop index " + index.name());
        }
        if (relation instanceof Sequence sequence && new Sequences(context).isIdentity(sequence)) {
            throw requiredBy(relation, new Part(sequence.ownerTableOid(), Part.Kind.COLUMN, sequence.ownerColumn()));
        }
        return relation.oid();
    }

    private DatabaseException requiredBy(Relation relation, Part owner) {
        String user = ObjectDescriptions.describe(context, owner);
        return new DatabaseException(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop " + ObjectDescriptions.describe(context, relation.oid()) + " because " + user
                                + " requires it")
                .hint("You can drop " + user + " instead.");
    }
}
