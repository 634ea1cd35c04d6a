package gajah.sql.query;

/** The columns that every table has without declaring them. */
public enum SystemColumn {
    CTID("ctid", -1),
    XMIN("xmin", -2),
    XMAX("xmax", -4),
    TABLEOID("tableoid", -6);

    private final String label;
    private final int number;

    SystemColumn(String label, int number) {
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

    public static SystemColumn of(int number) {
        for (SystemColumn column : values()) {
            if (column.number == number) {
                return column;
            }
        }
        throw new AssertionError("no system column " + number);
    }
}
