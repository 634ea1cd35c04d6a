package gajah.sql.table;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Makes one long row short, by compressing its largest values and then moving them out of line. */
final class RowShrinker {
    /** Rows up to this size, a quarter of a page, are left alone. It is where PostgreSQL draws the line. */
    static final int TARGET_BYTES = 2011;

    private static final int MIN_WORTHWHILE_BYTES = LargeValues.POINTER_BYTES + RowFormat.TAGGED_HEADER_BYTES;

    /** A value that may be shrunk. */
    private static final class Field {
        final int column;
        RowFields.Form form;
        byte[] bytes;
        int offset;
        int length;

        Field(RowFields row, int column) {
            this.column = column;
            form = row.form(column);
            bytes = row.bytes(column);
            offset = row.offset(column);
            length = row.length(column);
        }

        int sizeBytes() {
            return length
                    + (form == RowFields.Form.PLAIN && length < RowFormat.TAG_PLAIN
                            ? 1
                            : RowFormat.TAGGED_HEADER_BYTES);
        }
    }

    private final Table table;
    private final ToLongFunction<ByteSink> chunkInserter;
    private int sizeBytes;

    RowShrinker(Table table, ToLongFunction<ByteSink> chunkInserter) {
        this.table = table;
        this.chunkInserter = chunkInserter;
    }

    /** Replaces the row that runs from {@code start} to the sink's end. Fails with 54000 if it cannot fit a page. */
    void shrink(ByteSink sink, int start) {
        RowFields row = new RowFields(table);
        row.parse(sink.array(), start);
        sizeBytes = sink.length() - start;
        @Nullable Field[] fields = new Field[table.columns().size()];
        List<Field> movable = new ArrayList<>();
        List<Field> preferInline = new ArrayList<>();
        for (int column = 0; column < fields.length; column++) {
            Column definition = table.columns().get(column);
            if (definition.storage() != Column.Storage.PLAIN
                    && row.length(column) > MIN_WORTHWHILE_BYTES
                    && definition.type().storedLength() < 0) {
                Field field = new Field(row, column);
                fields[column] = field;
                (definition.storage() == Column.Storage.MAIN ? preferInline : movable).add(field);
            }
        }
        shrink(movable, TARGET_BYTES);
        shrink(preferInline, Heap.MAX_PAYLOAD_BYTES);
        if (sizeBytes > Heap.MAX_PAYLOAD_BYTES) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "row is too big: size " + sizeBytes + ", maximum size " + Heap.MAX_PAYLOAD_BYTES);
        }
        ByteSink shrunk = new ByteSink(sizeBytes);
        RowBuilder builder = new RowBuilder(RowFormat.types(table), shrunk);
        builder.begin();
        for (Field field : fields) {
            if (field == null) {
                builder.copy(row);
            } else {
                builder.add(field.form, field.bytes, field.offset, field.length);
            }
        }
        sink.truncate(start);
        sink.put(shrunk.array(), 0, shrunk.length());
    }

    private void shrink(List<Field> fields, int inlineLimitBytes) {
        fields.sort((left, right) -> right.length - left.length);
        for (Field field : fields) {
            if (sizeBytes > TARGET_BYTES) {
                compress(field);
                if (field.length > inlineLimitBytes) {
                    moveOut(field);
                }
            }
        }
        fields.sort((left, right) -> right.length - left.length);
        for (Field field : fields) {
            if (sizeBytes > inlineLimitBytes) {
                moveOut(field);
            }
        }
    }

    private void compress(Field field) {
        if (field.form == RowFields.Form.PLAIN
                && table.columns().get(field.column).storage() != Column.Storage.EXTERNAL) {
            byte[] body = LargeValues.compress(field.bytes, field.offset, field.length);
            if (body != null) {
                replace(field, RowFields.Form.COMPRESSED, body);
            }
        }
    }

    private void moveOut(Field field) {
        if (table.largeValueFileId() != 0 && field.length > LargeValues.POINTER_BYTES) {
            boolean compressed = field.form == RowFields.Form.COMPRESSED;
            byte[] pointer = LargeValues.store(field.bytes, field.offset, field.length, compressed, chunkInserter);
            replace(field, RowFields.Form.EXTERNAL, pointer);
        }
    }

    private void replace(Field field, RowFields.Form form, byte[] body) {
        sizeBytes -= field.sizeBytes();
        field.form = form;
        field.bytes = body;
        field.offset = 0;
        field.length = body.length;
        sizeBytes += field.sizeBytes();
    }
}
