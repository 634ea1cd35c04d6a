package gajah.sql.command;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Comments.Subject;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.command.routine.UserCasts;
import gajah.sql.command.routine.UserOperators;
import gajah.sql.command.type.UserCollations;
import gajah.sql.command.type.UserTypes;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** COMMENT ON. */
final class CommentCommand {

    private static final LockMode MODE = LockMode.SHARE_UPDATE_EXCLUSIVE;

    private final Context context;
    private final Names names;
    private final Definition.Comment comment;
    private final String kind;

    CommentCommand(Context context, Definition.Comment comment) {
        this.context = context;
        this.comment = comment;
        names = new Names(context);
        kind = comment.kind().toString().toLowerCase(Locale.ROOT);
    }

    void run() {
        Subject subject = lockSubject();
        int databaseOid = comment.kind() == Definition.ObjectKind.DATABASE ? Catalog.SHARED : context.databaseOid();
        SessionCatalog catalog = context.sessionCatalog();
        if (comment.kind() != Definition.ObjectKind.LARGE_OBJECT) {
            context.access()
                    .requireOwner(Objects.requireNonNull(
                            catalog.cluster().catalog(databaseOid).object(subject.holderOid())));
        }
        Comments.set(context, databaseOid, subject, comment.text());
    }

    private Subject lockSubject() {
        String name = comment.name().name();
        return switch (comment.kind()) {
            case SCHEMA -> new Subject(require(names.findAndLockSchema(name, MODE), Errors.missingSchema(name)));
            case DATABASE -> {
                names.reserve(Names.DATABASES, name);
                Database database = context.sessionCatalog().cluster().shared().database(name);
                yield new Subject(require(database, Errors.missing(SqlState.INVALID_CATALOG_NAME, kind, name)));
            }
            case EXTENSION ->
                new Subject(require(
                        new Extensions(context).findAndLock(name, MODE),
                        Errors.missing(SqlState.UNDEFINED_OBJECT, kind, name)));
            case PUBLICATION -> {
                Publication found = context.catalog().publication(name);
                yield new Subject(require(
                        found != null && names.lock(found.oid(), MODE) ? found : null,
                        Errors.missing(SqlState.UNDEFINED_OBJECT, kind, name)));
            }
            case FUNCTION, PROCEDURE, AGGREGATE, ROUTINE ->
                new Subject(new RoutineLookup(context)
                        .lock(comment.kind(), new Definition.Signature(comment.name(), comment.parameters())));
            case COLLATION -> new Subject(new UserCollations(context).lock(comment.name(), MODE));
            case OPERATOR -> new Subject(new UserOperators(context).lock(Objects.requireNonNull(comment.operands())));
            case CAST -> {
                Definition.OperatorSignature types = Objects.requireNonNull(comment.operands());
                yield new Subject(new UserCasts(context)
                        .lock(Objects.requireNonNull(types.left()), Objects.requireNonNull(types.right()), MODE));
            }
            case LARGE_OBJECT -> {
                LargeObjects objects = LargeObjects.of(context);
                Securable object = objects.lock(objects.oid(name));
                context.access().requireOwner(object);
                yield new Subject(objects.holderOid(), LargeObjects.CATALOG_OID, object.oid());
            }
            case TYPE, DOMAIN -> {
                CatalogObject definer = lockType();
                yield new Subject(
                        definer.oid(),
                        Objects.requireNonNull(Catalog.typeOf(definer)).oid(),
                        0);
            }
            case DOMAIN_CONSTRAINT -> constraint(lockType(), "domain");
            case CONSTRAINT -> constraint(lockTabular(), "table");
            case TRIGGER -> trigger();
            case COLUMN -> column();
            case TABLE, INDEX, SEQUENCE, VIEW, MATERIALIZED_VIEW -> {
                Relation relation = names.lockRelation(comment.name(), MODE);
                if (!ObjectDescriptions.kindOf(relation).equals(kind)) {
                    throw Errors.isNot(name, Errors.withArticle(kind));
                }
                yield new Subject(Part.of(context.catalog(), relation.oid()).holderOid(), relation.oid(), 0);
            }
        };
    }

    private Tabular lockTabular() {
        if (names.lockRelation(comment.name(), MODE) instanceof Tabular relation) {
            return relation;
        }
        throw Errors.isNot(comment.name().name(), "a table or view");
    }

    private CatalogObject lockType() {
        CatalogObject definer = names.findAndLockType(comment.name(), MODE);
        Type type = names.type(comment.name());
        if (comment.kind() != Definition.ObjectKind.TYPE && !(type instanceof DomainType)) {
            throw Errors.isNot(type.name(), "a domain");
        }
        return require(definer, DatabaseException.unsupported("a comment on a built-in or array type"));
    }

    private Subject constraint(CatalogObject holder, String holderKind) {
        return new Subject(
                holder.oid(),
                require(Constraints.of(holder).get(member()), missingMember("constraint", holderKind)),
                0);
    }

    private String member() {
        return Objects.requireNonNull(comment.member());
    }

    private DatabaseException missingMember(String memberKind, String holderKind) {
        return Errors.missing(
                SqlState.UNDEFINED_OBJECT,
                memberKind + " " + Errors.quote(member()) + " for " + holderKind,
                comment.name().name());
    }

    private static <T> T require(@Nullable T found, DatabaseException missing) {
        if (found == null) {
            throw missing;
        }
        return found;
    }

    private Subject trigger() {
        Tabular relation = lockTabular();
        Trigger trigger = require(relation.trigger(member()), missingMember("trigger", "table"));
        return new Subject(relation.oid(), trigger.oid(), 0);
    }

    private Subject column() {
        CatalogObject holder = names.find(comment.name()) == null
                        && names.findAndLockType(comment.name(), MODE) instanceof UserType defined
                        && defined.type() instanceof CompositeType
                ? defined
                : lockTabular();
        CompositeType row = (CompositeType) Objects.requireNonNull(Catalog.typeOf(holder));
        return new Subject(holder.oid(), Comments.relationOid(holder), UserTypes.position(row, member()) + 1);
    }
}
