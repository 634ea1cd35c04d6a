package gajah.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** Rows as the server printed them. */
record Result(List<Column> columns, List<@Nullable String[]> rows) {
    record Column(String name, int typeOid) {
        boolean isNumeric() {
            return switch (typeOid) {
                case Oid.INT2, Oid.INT4, Oid.INT8, Oid.OID, Oid.FLOAT4, Oid.FLOAT8, Oid.NUMERIC -> true;
                default -> false;
            };
        }
    }
}
