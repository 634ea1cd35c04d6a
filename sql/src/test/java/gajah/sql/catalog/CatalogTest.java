package gajah.sql.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.catalog.format.CatalogFormat;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.bytes.ByteSink;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private static final int DATABASE = Database.POSTGRES_OID;
    private static final int PUBLIC = Schema.PUBLIC_OID;

    private final Sequence sequence = new Sequence(
            20_001, PUBLIC, "ids", 20_009, Types.INT4, new Sequence.Range(5, -2, -7, 9, 3, true), false, 20_000, 1);
    private final Index index = new Index(
                    20_002, "by_id", 13, List.of(new Index.Key(0, true, false)), true, Index.Purpose.PRIMARY_KEY)
            .withOptions(List.of("fillfactor=50"));
    private final Table table = Table.empty(20_000, PUBLIC, "gajah 🐘", true)
            .withFiles(11, 12)
            .withColumn(
                    0,
                    Column.of("id", Types.INT4, Type.NO_TYPMOD)
                            .withNotNull(new Column.NotNull(20_010, "id_required"))
                            .withDefault(new StoredExpression("nextval('ids')", List.of(), List.of(20_001))))
            .withColumn(1, Column.of("name", Types.VARCHAR, 14).withMissingValue(new byte[] {1, 2}))
            .withCheck(new Table.Check(
                    20_011, "positive", new StoredExpression("id > 0", List.of(0), List.of()), true, true, false))
            .withIndex(index)
            .withReplicaIdentity(Table.ReplicaIdentity.INDEX, 20_002);
    private final UserRoutine routine = new UserRoutine(
            20_003,
            PUBLIC,
            "f",
            Routine.Kind.FUNCTION,
            List.of(new UserRoutine.Parameter("a", UserRoutine.Mode.INOUT, Types.TEXT, "'x'")),
            Types.TEXT,
            true,
            false,
            Volatility.STABLE,
            "sql",
            "select a",
            UserRoutine.Traits.DEFAULT);
    private final Publication publication =
            new Publication(20_004, "news", false, true, false, true, false, true, false);
    private final Catalog catalog =
            Catalog.initial(DATABASE).with(table).with(sequence).with(routine).with(publication);

    @Test
    void everyKindOfObjectSurvivesEncoding() {
        byte[] bytes = CatalogFormat.encode(catalog);
        assertThat(CatalogFormat.catalog(bytes, 0, bytes.length).all(CatalogObject.class))
                .usingRecursiveComparison()
                .withEqualsForType((left, right) -> left.oid() == right.oid(), Type.class)
                .isEqualTo(catalog.all(CatalogObject.class));
    }

    @Test
    void theStoredFormOfADifferenceIsStable() {
        byte[] bytes = CatalogFormat.encode(new Difference.Put(DATABASE, new Schema(16_384, "s")));
        assertThat(HexFormat.of().formatHex(bytes)).isEqualTo("01" + "05" + "50" + "808001" + "0273" + "6e");
    }

    @Test
    void anotherFormatVersionIsRefused() {
        byte[] bytes = CatalogFormat.encode(catalog);
        bytes[0]++;
        assertThatThrownBy(() -> CatalogFormat.catalog(bytes, 0, bytes.length)).hasMessageContaining("format version");
    }

    @Test
    void replacingATableMovesEveryWayToFindIt() {
        Table moved = table.withName(PUBLIC, "moved")
                .withFiles(21, 0)
                .withIndexes(List.of())
                .withColumns(List.of());
        Catalog changed = catalog.with(moved);
        assertThat(changed.relation(PUBLIC, "moved")).isSameAs(moved).isSameAs(changed.tableByFile(21));
        assertThat(changed.relation(PUBLIC, table.name())).isNull();
        assertThat(changed.relation(PUBLIC, "by_id")).isNull();
        assertThat(changed.tableByFile(12)).isNull();
        assertThat(changed.dependents(sequence.oid())).isEmpty();
        assertThat(catalog.dependents(sequence.oid())).containsExactly(table);
        assertThat(catalog.relation(PUBLIC, "by_id")).isEqualTo(new TableIndex(table, index));
    }

    @Test
    void anAttachmentChangesOnlyItsOwnDatabase() {
        byte[] bytes = new ByteSink()
                .put(CatalogFormat.encode(new Difference.Remove(DATABASE + 1, table.oid())))
                .put(CatalogFormat.encode(new Difference.Remove(DATABASE, routine.oid())))
                .toByteArray();
        Catalog changed = catalog.apply(CatalogFormat.differences(bytes));
        assertThat(changed.table(table.oid())).isSameAs(table);
        assertThat(changed.routines(PUBLIC, "f")).isEmpty();
    }
}
