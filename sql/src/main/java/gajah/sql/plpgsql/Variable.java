package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;

/** A variable and its slot. */
record Variable(String name, int slot, SizedType type, boolean constant, boolean notNull) {
    Variable(String name, int slot, Type type) {
        this(name, slot, new SizedType(type), false, false);
    }

    /** Whether it has fields: it is a record, or of a composite type. */
    boolean isRecord() {
        return Types.isRow(type.type());
    }
}
