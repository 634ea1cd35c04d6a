package gajah.decoding.output;

import gajah.sql.catalog.Table;
import gajah.sql.table.LargeValueAssembler;
import gajah.sql.table.LargeValues;
import gajah.sql.table.RowFields;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view of one stored row, valid until the decoder moves on. Columns count as in the table, dropped ones too. */
public final class Row {
    private final RowFields fields;
    private final byte[] @Nullable [] expanded;

    private final Values value = new Values(1);

    Row(Table table) {
        fields = new RowFields(table);
        expanded = new byte[table.columns().size()][];
    }

    /** Takes the row's new out-of-line values from the assembler. */
    public Row wrap(byte[] bytes, int offset, LargeValueAssembler largeValues) {
        fields.parse(bytes, offset);
        boolean hasLarge = RowFields.hasLarge(bytes, offset);
        for (int column = 0; hasLarge && column < expanded.length; column++) {
            if (!fields.isPlain(column) && !fields.isNull(column)) {
                expanded[column] = fields.form(column) == RowFields.Form.EXTERNAL
                        ? largeValues.take(bytes, fields.offset(column))
                        : LargeValues.decompress(bytes, fields.offset(column), fields.length(column));
            }
        }
        return this;
    }

    public boolean isNull(int column) {
        return fields.isNull(column);
    }

    /** False for NULL, and for an out-of-line value that an update left alone, which is not in the WAL. */
    public boolean hasValue(int column) {
        return fields.isPlain(column) || (!fields.isNull(column) && expanded[column] != null);
    }

    /** This row, or the old one if an update left this column's large value alone. */
    public Row orIfUnchanged(int column, @Nullable Row oldRow) {
        return oldRow == null || hasValue(column) || isNull(column) ? this : oldRow;
    }

    /** Appends the text of a column that has a value. */
    public void format(int column, Type type, Environment environment, ByteSink out) {
        if (fields.isPlain(column)) {
            type.formatStored(fields.bytes(column), fields.offset(column), fields.length(column), environment, out);
        } else {
            byte[] value = Objects.requireNonNull(expanded[column]);
            type.formatStored(value, 0, value.length, environment, out);
        }
    }

    /** Appends the binary form of a column that has a value. */
    public void send(int column, Type type, ByteSink out) {
        load(column, type, value, 0);
        type.send(value, 0, out);
    }

    public void load(int column, Type type, Values out, int slot) {
        if (fields.isPlain(column)) {
            type.load(fields.bytes(column), fields.offset(column), fields.length(column), out, slot);
        } else {
            byte[] value = Objects.requireNonNull(expanded[column]);
            type.load(value, 0, value.length, out, slot);
        }
    }

    /** The size of a column that has a value. */
    public int storedLength(int column) {
        return fields.isPlain(column) ? fields.length(column) : Objects.requireNonNull(expanded[column]).length;
    }
}
