package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Securable;
import gajah.sql.command.access.Securables;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.type.AclItem;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Privilege;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions on aclitem and on arrays of it. */
public final class AclFunctions {
    private AclFunctions() {}

    /** As the catalogs show it. */
    static @Nullable ArrayValue value(Context context, @Nullable Acl acl) {
        return acl == null ? null : acl.toArray(context);
    }

    /** Of one of this database's objects. */
    static @Nullable ArrayValue of(Context context, int oid) {
        return value(context, context.catalog().protection(oid).acl());
    }

    static @Nullable ArrayValue of(Context context, Securable object) {
        return value(context, object.protection().acl());
    }

    @Builtin(value = "pg_get_acl(classid oid, objid oid, objsubid int4) -> aclitem[] #6385", volatility = STABLE)
    public static @Nullable ArrayValue granted(Context context, int catalogOid, int oid, int column) {
        Securable object = catalogOid == LargeObjects.CATALOG_OID
                ? LargeObjects.of(context).find(oid)
                : new Securables(context).withOid(oid);
        if (object == null) {
            return null;
        }
        return column == 0
                ? of(context, object)
                : value(context, object.protection().columns().get(column));
    }

    /** What a NULL list of privileges stands for. The letter is the kind of object. */
    @Builtin(value = "acldefault(char, oid) -> aclitem[] #3943", volatility = STABLE)
    public static @Nullable ArrayValue defaults(Context context, long letter, int ownerOid) {
        for (ObjectClass kind : ObjectClass.values()) {
            if (kind.letter() == letter && kind != ObjectClass.OTHER) {
                return value(context, kind.defaultAcl(ownerOid));
            }
        }
        throw new DatabaseException(SqlState.INTERNAL_ERROR, "unrecognized object type abbreviation: " + (char) letter);
    }

    @Builtin(value = "makeaclitem(oid, oid, text, bool) -> aclitem #1365", volatility = STABLE)
    public static String make(Context context, int granteeOid, int grantorOid, String privileges, boolean grantable) {
        int mask = 0;
        for (String name : privileges.split(",", -1)) {
            Privilege privilege = Privilege.named(name.strip());
            if (privilege == null) {
                throw PrivilegeFunctions.unrecognized(name);
            }
            mask |= privilege.bit();
        }
        return new AclItem(granteeOid, grantorOid, mask, grantable ? mask : 0).text(context);
    }

    @Builtin(
            value =
                    "aclexplode(acl aclitem[]) -> table(grantor oid, grantee oid, privilege_type text, is_grantable bool) #1689",
            volatility = STABLE)
    public static RowSource explode(Context context, ArrayValue acl) {
        Rows rows = new Rows();
        for (AclItem item : items(context, acl)) {
            for (Privilege privilege : Privilege.in(item.privileges())) {
                rows.add(
                        item.grantorOid(),
                        item.granteeOid(),
                        privilege.toString(),
                        (item.options() & privilege.bit()) != 0);
            }
        }
        return rows;
    }

    @Builtin(value = "aclcontains(aclitem[], aclitem) #1037", operator = "@>", volatility = STABLE)
    public static boolean contains(Context context, ArrayValue acl, String text) {
        AclItem wanted = AclItem.parse(text, context);
        return items(context, acl).stream()
                .anyMatch(item -> item.isBetween(wanted.granteeOid(), wanted.grantorOid())
                        && (wanted.privileges() & ~item.privileges()) == 0
                        && (wanted.options() & ~item.options()) == 0);
    }

    @Builtin(value = "aclitemeq(aclitem, aclitem) #1062", operator = "=")
    public static boolean equal(byte[] left, byte[] right) {
        return Arrays.equals(left, right);
    }

    private static List<AclItem> items(Context context, ArrayValue acl) {
        if (acl.hasNulls()) {
            throw new DatabaseException(SqlState.NULL_VALUE_NOT_ALLOWED, "ACL arrays must not contain null values");
        }
        if (acl.dimensions() > 1) {
            throw new DatabaseException(SqlState.INVALID_PARAMETER_VALUE, "ACL arrays must be one-dimensional");
        }
        List<AclItem> items = new ArrayList<>();
        for (int i = 0; i < acl.size(); i++) {
            items.add(AclItem.parse(Utf8.decode((byte[]) Objects.requireNonNull(acl.boxed(i))), context));
        }
        return items;
    }
}
