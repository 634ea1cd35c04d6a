package gajah.sql.system;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import java.util.HashSet;
import java.util.Set;

/** The access methods and operator classes that may be named.  */
public final class AccessMethodViews {
    static final int HEAP_OID = 2;
    static final int BTREE_OID = 403;
    static final int HASH_OID = 405;
    private static final int GIST_OID = 783;
    private static final int GIN_OID = 2742;
    private static final int BRIN_OID = 3580;
    private static final int SPGIST_OID = 4000;

    private AccessMethodViews() {}

    static int methodOid(Index index) {
        return oidOf(methodName(index));
    }

    static int oidOf(String method) {
        return switch (method) {
            case "hash" -> HASH_OID;
            case "gist" -> GIST_OID;
            case "gin" -> GIN_OID;
            case "brin" -> BRIN_OID;
            case "spgist" -> SPGIST_OID;
            default -> BTREE_OID;
        };
    }

    /** As it was written. */
    static String methodName(Index index) {
        Index.Exclusion exclusion = index.exclusion();
        return exclusion != null ? exclusion.method() : index.method().label();
    }

    @SystemView("pg_am(oid oid, amname name, amhandler regproc, amtype char) #2601")
    public static RowSource accessMethods() {
        return new Rows()
                .add(HEAP_OID, "heap", 0, 't')
                .add(BTREE_OID, "btree", 0, 'i')
                .add(HASH_OID, "hash", 0, 'i')
                .add(GIST_OID, "gist", 0, 'i')
                .add(GIN_OID, "gin", 0, 'i')
                .add(BRIN_OID, "brin", 0, 'i')
                .add(SPGIST_OID, "spgist", 0, 'i');
    }

    @SystemView("pg_opclass(oid oid, opcmethod oid, opcname name, opcnamespace oid, opcowner oid, opcfamily oid,"
            + " opcintype oid, opcdefault bool, opckeytype oid) #2616")
    public static RowSource operatorClasses(Context context) {
        Rows rows = new Rows();
        for (TypeFacts.OperatorClass entry : TypeFacts.of(context).operatorClasses()) {
            rows.add(
                    entry.oid(),
                    entry.methodOid(),
                    entry.name(),
                    Schema.PG_CATALOG_OID,
                    Role.SUPERUSER_OID,
                    entry.familyOid(),
                    entry.type().oid(),
                    entry.isDefault(),
                    0);
        }
        for (Auxiliary.OperatorClass own : context.catalog().all(Auxiliary.OperatorClass.class)) {
            rows.add(
                    own.oid(),
                    oidOf(own.method()),
                    own.name(),
                    own.schemaOid(),
                    context.catalog().ownerOid(own.oid()),
                    own.familyOid(),
                    own.typeOid(),
                    own.isDefault(),
                    0);
        }
        return rows;
    }

    @SystemView("pg_opfamily(oid oid, opfmethod oid, opfname name, opfnamespace oid, opfowner oid) #2753")
    public static RowSource operatorFamilies(Context context) {
        Rows rows = new Rows();
        for (Auxiliary.OperatorFamily own : context.catalog().all(Auxiliary.OperatorFamily.class)) {
            rows.add(
                    own.oid(),
                    oidOf(own.method()),
                    own.name(),
                    own.schemaOid(),
                    context.catalog().ownerOid(own.oid()));
        }
        Set<Integer> listed = new HashSet<>();
        for (TypeFacts.OperatorClass entry : TypeFacts.of(context).operatorClasses()) {
            if (listed.add(entry.familyOid())) {
                rows.add(
                        entry.familyOid(),
                        entry.methodOid(),
                        entry.familyName(),
                        Schema.PG_CATALOG_OID,
                        Role.SUPERUSER_OID);
            }
        }
        return rows;
    }
}
