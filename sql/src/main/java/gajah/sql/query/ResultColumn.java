package gajah.sql.query;

import gajah.sql.type.Collation;
import gajah.sql.type.Type;

/** What a client is told of a result's column. The table and number (from 1) are 0 for a computed one. */
public record ResultColumn(String name, Type type, int typmod, int tableOid, int columnNumber) {
    public ResultColumn {
        // To whoever reads the column, its collation is like a table's.
        if (type.collation() instanceof Collation collation && collation.isExplicit()) {
            type = type.withCollation(collation.withExplicit(false));
        }
    }

    public ResultColumn(String name, Type type) {
        this(name, type, Type.NO_TYPMOD, 0, 0);
    }

    public ResultColumn withName(String newName) {
        return new ResultColumn(newName, type, typmod, tableOid, columnNumber);
    }
}
