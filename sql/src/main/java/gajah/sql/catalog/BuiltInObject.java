package gajah.sql.catalog;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The languages and tablespaces, which no catalog holds but on which privileges can be granted. */
public enum BuiltInObject {
    INTERNAL(ObjectClass.LANGUAGE, 12),
    C(ObjectClass.LANGUAGE, 13),
    SQL(ObjectClass.LANGUAGE, 14),
    PLPGSQL(ObjectClass.LANGUAGE, 13682),
    PG_DEFAULT(ObjectClass.TABLESPACE, 1663),
    PG_GLOBAL(ObjectClass.TABLESPACE, 1664);

    private final ObjectClass objectClass;
    private final int oid;

    BuiltInObject(ObjectClass objectClass, int oid) {
        this.objectClass = objectClass;
        this.oid = oid;
    }

    public static @Nullable BuiltInObject named(ObjectClass kind, String name) {
        for (BuiltInObject object : values()) {
            if (object.objectClass == kind && object.sqlName().equals(name)) {
                return object;
            }
        }
        return null;
    }

    public static @Nullable BuiltInObject withOid(int oid) {
        for (BuiltInObject object : values()) {
            if (object.oid == oid) {
                return object;
            }
        }
        return null;
    }

    /** Only a superuser may write routines in such a language. */
    public boolean isUntrusted() {
        return this == INTERNAL || this == C;
    }

    public Securable in(Catalog catalog) {
        Catalog home = objectClass == ObjectClass.TABLESPACE ? catalog.shared() : catalog;
        return new Securable(objectClass, objectClass.noun(), sqlName(), 0, home.protection(oid));
    }

    private String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
