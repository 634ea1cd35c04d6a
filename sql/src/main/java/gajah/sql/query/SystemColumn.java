package gajah.sql.query;

import gajah.sql.type.Type;
import gajah.sql.type.Types;

/** The columns that every table has without declaring them. */
public enum SystemColumn {
    CTID("ctid", -1, Types.TID),
    XMIN("xmin", -2, Types.XID),
    CMIN("cmin", -3, Types.CID),
    XMAX("xmax", -4, Types.XID),
    CMAX("cmax", -5, Types.CID),
    TABLEOID("tableoid", -6, Types.OID);

    private final String label;
    private final int number;

    @SuppressWarnings("ImmutableEnumChecker") // built-in types are immutable
    private final Type type;

    SystemColumn(String label, int number, Type type) {
        this.type = type;
        this.label = label;
        this.number = number;
    }

    public String label() {
        return label;
    }

    /** The column of an {@link Expr.ColumnRef}, which is also PostgreSQL's attribute number. */
    public int number() {
        return number;
    }

    public Type type() {
        return type;
    }

    public Expr.ColumnRef in(int source) {
        return new Expr.ColumnRef(source, number, type, Type.NO_TYPMOD);
    }

    public static SystemColumn of(int number) {
        for (SystemColumn column : values()) {
            if (column.number == number) {
                return column;
            }
        }
        throw new AssertionError("no system column " + number);
    }

    /** The column that holds where a table's current row is stored. */
    public static Expr.ColumnRef address(int source) {
        return new Expr.ColumnRef(source, CTID.number(), Types.TID, Type.NO_TYPMOD);
    }
}
