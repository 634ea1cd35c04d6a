package gajah.sql.analyze;

import gajah.sql.type.Type;

/** A type with its modifier, such as varchar(10). */
public record SizedType(Type type, int typmod) {
    public SizedType(Type type) {
        this(type, Type.NO_TYPMOD);
    }
}
