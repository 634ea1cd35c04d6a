package gajah.sql.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.file.MemoryFileSystem;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.heap.RowBatch;
import gajah.storage.heap.RowBuffer;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.ReadView;
import gajah.storage.transaction.Transaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random rows go through the builder, the shrinker and a heap, and must come back whole by every way of reading. */
class RowFormatTest {
    private static final Type[] TYPES = {
        Types.INT2, Types.INT4, Types.INT8, Types.BOOL, Types.DATE, Types.TIMESTAMP, Types.OID, Types.BYTEA, Types.BYTEA
    };

    private final Storage storage = Storage.open(
            new MemoryFileSystem(), new Storage.Options(1 << 22, 1 << 26, 600_000, false), new CatalogStore());
    private final Transaction transaction = storage.newTransaction(1, 1);
    private final LargeValueAssembler assembler = new LargeValueAssembler();

    @AfterEach
    void close() {
        transaction.close();
        storage.close();
    }

    private Table newTable(List<Type> types) {
        transaction.begin(Isolation.READ_COMMITTED);
        return Table.empty(20_000, 2200, "t", true)
                .withColumns(
                        types.stream().map(type -> Column.of("c", type, -1)).toList())
                .withFiles(
                        storage.createHeap(transaction, true).fileId(),
                        storage.createHeap(transaction, true).fileId());
    }

    private static Object randomValue(Random random, Type type, int maxLength) {
        if (type == Types.BYTEA) {
            byte[] bytes = new byte[random.nextInt(4) == 0 ? random.nextInt(maxLength) : random.nextInt(8)];
            if (random.nextBoolean()) {
                random.nextBytes(bytes);
            }
            return bytes;
        }
        if (type == Types.BOOL || type == Types.OID) {
            return random.nextLong(type == Types.BOOL ? 2 : 1L << 32);
        }
        return random.nextLong() >> (Long.SIZE - Byte.SIZE * type.storedLength());
    }

    private long insert(ReadView view, long fileId, ByteSink row) {
        RowBatch batch = new RowBatch();
        batch.payloads().put(row.array(), 0, row.length());
        batch.endRow();
        storage.heap(fileId).insert(view, batch, true);
        return batch.address(0);
    }

    private ByteSink encode(ReadView view, Table table, Object[] row) {
        ByteSink stored = new ByteSink();
        RowBuilder builder = new RowBuilder(RowFormat.types(table), stored);
        Values value = new Values(1);
        builder.begin();
        for (Object field : row) {
            value.setBoxed(0, field);
            if (field == null) {
                builder.addNull();
            } else {
                builder.add(value, 0);
            }
        }
        new RowShrinker(table, chunk -> {
                    assembler.addChunk(chunk.array(), 0, chunk.length());
                    return insert(view, table.largeValueFileId(), chunk);
                })
                .shrink(stored, 0);
        return stored;
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 20",
        "2, 0, 300",
        "3, 1, 300",
        "4, 30, 3000",
        "5, 0, 200000",
        "6, 5, 20000",
        "7, 0, 9",
        "8, 100, 9"
    })
    void rowsComeBackWhole(long seed, int nullPercent, int maxLength) {
        Random random = new Random(seed);
        List<Type> types = random.ints(6 + random.nextInt(14), 0, TYPES.length)
                .mapToObj(n -> TYPES[n])
                .toList();
        Table table = newTable(types);
        Map<Long, Object[]> rows = new HashMap<>();
        try (ReadView view = transaction.openView()) {
            for (int n = 0; n < 300; n++) {
                Object[] row = types.stream()
                        .map(type -> random.nextInt(100) < nullPercent ? null : randomValue(random, type, maxLength))
                        .toArray();
                ByteSink stored = encode(view, table, row);
                assertThat(stored.length()).isLessThanOrEqualTo(RowShrinker.TARGET_BYTES);
                assertAssembles(table, stored, row);
                rows.put(insert(view, table.fileId(), stored), row);
            }
        }
        for (int round = 0; round < 8; round++) {
            int odds = 1 + round;
            assertReads(
                    table,
                    IntStream.range(0, types.size())
                            .filter(n -> random.nextInt(odds) == 0)
                            .toArray(),
                    rows);
        }
    }

    private void assertAssembles(Table table, ByteSink stored, Object[] row) {
        RowFields fields = new RowFields(table);
        fields.parse(stored.array(), 0);
        for (int column = 0; column < row.length; column++) {
            if (fields.form(column) == RowFields.Form.EXTERNAL) {
                assertThat(Objects.deepEquals(assembler.take(stored.array(), fields.offset(column)), row[column]))
                        .isTrue();
                assertThat(assembler.take(stored.array(), fields.offset(column)))
                        .isNull();
            }
        }
    }

    private void assertReads(Table table, int[] columns, Map<Long, Object[]> rows) {
        Heap heap = storage.heap(table.fileId());
        RowReader batches = RowReader.of(storage, table, columns);
        RowReader single = RowReader.of(storage, table, columns);
        RowBuffer copy = new RowBuffer();
        Values values = new Values(table.columns().size());
        List<Long> seen = new ArrayList<>();
        try (ReadView view = transaction.openView()) {
            HeapScan scan = heap.scan(view, 0, heap.pageCount());
            for (int count = batches.nextBatch(scan, true); count > 0; count = batches.nextBatch(scan, true)) {
                for (int row = 0; row < count; row++) {
                    seen.add(batches.address(row));
                    assertThat(heap.read(batches.address(row), copy)).isTrue();
                    single.read(copy.payload.array(), 0, values, columns);
                    for (int n = 0; n < columns.length; n++) {
                        Type type = table.columns().get(columns[n]).type();
                        Object expected = rows.get(batches.address(row))[columns[n]];
                        Values batched = new Values(1);
                        batches.load(n, row, batched, 0);
                        assertThat(Objects.deepEquals(batched.boxed(0, type), expected)
                                        && Objects.deepEquals(values.boxed(columns[n], type), expected))
                                .as("column %d of type %s", columns[n], type)
                                .isTrue();
                    }
                }
            }
        }
        assertThat(seen).hasSameSizeAs(rows.keySet()).doesNotHaveDuplicates();
    }

    @Test
    void aRowThatCannotShrinkIsRefused() {
        Table table = newTable(Collections.nCopies(1100, Types.INT8));
        try (ReadView view = transaction.openView()) {
            assertThatThrownBy(() ->
                            encode(view, table, Collections.nCopies(1100, 1L).toArray()))
                    .isInstanceOfSatisfying(
                            DatabaseException.class, e -> assertThat(e.code()).isEqualTo("54000"));
        }
    }
}
