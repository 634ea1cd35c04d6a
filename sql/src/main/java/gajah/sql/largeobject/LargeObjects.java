package gajah.sql.largeobject;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.largeobject.Statements.Query;
import gajah.sql.type.AclItem;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.ReadView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's way to the large objects of its database: their lives, owners and grants, and its open descriptors. */
public final class LargeObjects {
    /** That of {@code pg_largeobject}. A comment on an object has it for its subject, and the object for its column. */
    public static final int CATALOG_OID = 2613;

    private final Context context;
    private final Statements statements;
    private final TreeMap<Integer, Descriptor> descriptors = new TreeMap<>();

    public LargeObjects(Context context) {
        this.context = context;
        statements = new Statements(context);
    }

    public static LargeObjects of(Context context) {
        return context.sessionState(LargeObjects.class);
    }

    /** With 0 for the OID it picks one. */
    int create(int wantedOid) {
        LargeObjectTables.ensure(context);
        int ownerOid = context.access().roleOid();
        Acl acl = DefaultPrivileges.forNew(context.catalog(), ownerOid, 0, ObjectClass.LARGE_OBJECT);
        context.access().lockRole(ownerOid);
        while (true) {
            int oid = wantedOid != 0
                    ? wantedOid
                    : context.instance()
                            .service(CatalogStore.class)
                            .newOid(context.instance().storage());
            if (statements.run(Query.CREATE, oid, ownerOid, arrayOf(acl)) == 1) {
                return oid;
            }
            if (wantedOid != 0) {
                throw new DatabaseException(
                        SqlState.UNIQUE_VIOLATION, "large object " + Integer.toUnsignedString(oid) + " already exists");
            }
        }
    }

    /** Four numbers for each item. An aclitem would hold the names of roles, which may change. */
    private static @Nullable ArrayValue arrayOf(@Nullable Acl acl) {
        return acl == null
                ? null
                : ArrayValue.of(
                        Types.INT4,
                        acl.items().stream()
                                .flatMap(item -> Stream.of(
                                        item.granteeOid(), item.grantorOid(), item.privileges(), item.options()))
                                .toList());
    }

    static Acl aclOf(ArrayValue stored) {
        long[] numbers = stored.elements().longs;
        List<AclItem> items = new ArrayList<>();
        for (int at = 0; at < stored.size(); at += 4) {
            items.add(new AclItem(
                    (int) numbers[at], (int) numbers[at + 1], (int) numbers[at + 2], (int) numbers[at + 3]));
        }
        return new Acl(items);
    }

    boolean anyWereMade() {
        return LargeObjectTables.objects(context.catalog()) != null;
    }

    /** None before the database's first object. */
    public List<Integer> tableOids() {
        return Stream.of(LargeObjectTables.OBJECTS, LargeObjectTables.PAGES)
                .map(name -> context.catalog().relation(Schema.PG_CATALOG_OID, name))
                .filter(Objects::nonNull)
                .map(Relation::oid)
                .toList();
    }

    Statements statements() {
        return statements;
    }

    private List<Securable> list(Query query, @Nullable ReadView view, int oid) {
        List<Securable> found = new ArrayList<>();
        if (anyWereMade()) {
            try (Cursor row = statements.open(query, view, oid)) {
                while (row.next()) {
                    found.add(securable(row.values(), row.slots()));
                }
            }
        }
        return found;
    }

    static Securable securable(Values row, int[] slots) {
        int oid = (int) row.longs[slots[0]];
        Acl acl = row.nulls[slots[2]] ? null : aclOf((ArrayValue) row.object(slots[2]));
        return new Securable(
                ObjectClass.LARGE_OBJECT,
                ObjectClass.LARGE_OBJECT.noun(),
                Integer.toUnsignedString(oid),
                0,
                Protection.of(oid, (int) row.longs[slots[1]], acl));
    }

    /** Reads the number by which a statement names an object. */
    public int oid(String number) {
        return ((Long) Types.OID.parseBoxed(number, Type.NO_TYPMOD, context)).intValue();
    }

    public @Nullable Securable find(int oid) {
        return list(Query.FIND, null, oid).stream().findAny().orElse(null);
    }

    /** Keeps others from changing or removing the object until this transaction ends. */
    public Securable lock(int oid) {
        return only(list(Query.LOCK, null, oid), oid);
    }

    private static Securable only(List<Securable> found, int oid) {
        if (found.isEmpty()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT, "large object " + Integer.toUnsignedString(oid) + " does not exist");
        }
        return found.getFirst();
    }

    /** Those that the role owns, or that name it in a grant. */
    public List<Securable> involving(int roleOid) {
        return list(Query.ALL_OBJECTS, null, 0).stream()
                .filter(object -> involves(object, roleOid))
                .toList();
    }

    static boolean involves(Securable object, int roleOid) {
        return object.acl().roleOids().contains(roleOid) || object.ownerOid() == roleOid;
    }

    /** The caller has locked the object. */
    public void protect(Protection changed) {
        statements.run(Query.PROTECT, changed.subjectOid(), changed.ownerOid(), arrayOf(changed.acl()));
    }

    /** What a comment on an object is dropped with, should the database go. */
    public int holderOid() {
        return Objects.requireNonNull(LargeObjectTables.objects(context.catalog()))
                .oid();
    }

    public void unlink(int oid) {
        context.access().requireOwner(lock(oid));
        for (int number : List.copyOf(descriptors.keySet())) {
            if (descriptor(number).pages.oid() == oid) {
                close(number);
            }
        }
        statements.run(Query.REMOVE_PAGES, oid, 0);
        statements.run(Query.REMOVE, oid);
        if (context.catalog().comment(CATALOG_OID, oid) instanceof Comment comment) {
            context.sessionCatalog().remove(comment.oid());
        }
    }

    /** Checks the rights. Without a view it sees each commit, and its own transaction's writes. */
    Pages pages(int oid, @Nullable ReadView view, Privilege... needed) {
        Securable object = only(list(Query.FIND, view, oid), oid);
        for (Privilege privilege : needed) {
            context.access().require(object, privilege);
        }
        return new Pages(statements, oid, view);
    }

    /** One that is only for reading goes on seeing the object as it is now. It closes with the level that opened it. */
    int open(int oid, boolean writable) {
        ReadView view = writable ? null : context.transaction().openView();
        Descriptor descriptor = new Descriptor(
                writable ? pages(oid, null, Privilege.SELECT, Privilege.UPDATE) : pages(oid, view, Privilege.SELECT),
                writable);
        int free = 0;
        if (!descriptors.isEmpty() && descriptors.lastKey() == descriptors.size() - 1) {
            free = descriptors.size();
        }
        while (descriptors.containsKey(free)) {
            free++;
        }
        int number = free;
        descriptors.put(number, descriptor);
        Runnable forget = () -> descriptors.remove(number, descriptor);
        context.transaction().onRollback(forget);
        context.transaction().onCommit(forget);
        return number;
    }

    Descriptor descriptor(int number) {
        Descriptor descriptor = descriptors.get(number);
        if (descriptor == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "invalid large-object descriptor: " + number);
        }
        return descriptor;
    }

    /** Locks its object. */
    Descriptor forWriting(int number) {
        Descriptor descriptor = descriptor(number);
        if (!descriptor.writable) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "large object descriptor " + number + " was not opened for writing");
        }
        lock(descriptor.pages.oid());
        return descriptor;
    }

    void close(int number) {
        ReadView view = descriptor(number).pages.view();
        descriptors.remove(number);
        if (view != null) {
            view.close();
        }
    }
}
