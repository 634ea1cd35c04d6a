package gajah.benchmarks.everyday;

import com.google.common.io.Resources;
import gajah.benchmarks.harness.Target;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** The 22 queries of {@code io.trino.tpch}, on its data, with primary keys and indexes on the foreign keys. */
record Analytics(double scale, Pattern only) {
    private static final int QUERIES = 22;
    private static final String KEYS = """
            alter table region add primary key (r_regionkey);
            alter table nation add primary key (n_nationkey);
            alter table part add primary key (p_partkey);
            alter table supplier add primary key (s_suppkey);
            alter table partsupp add primary key (ps_partkey, ps_suppkey);
            alter table customer add primary key (c_custkey);
            alter table orders add primary key (o_orderkey);
            alter table lineitem add primary key (l_orderkey, l_linenumber);
            create index on partsupp (ps_suppkey);
            create index on orders (o_custkey);
            create index on lineitem (l_partkey, l_suppkey)""";

    Map<String, Timed> run(Target target) throws SQLException, IOException {
        Map<String, Timed> times = new LinkedHashMap<>();
        try (Connection connection = target.connect()) {
            for (TpchTable<?> table : TpchTable.getTables()) {
                load(connection, table);
            }
            target.run(KEYS);
            target.run("vacuum analyze");
            for (int number = 1; number <= QUERIES; number++) {
                if (only.matcher("Q" + number).find()) {
                    String sql = Resources.toString(
                            Resources.getResource(TpchTable.class, "queries/q" + number + ".sql"),
                            StandardCharsets.UTF_8);
                    times.put("Q" + number, Timed.of(() -> 0, Timed.work(connection, sql)));
                }
            }
        }
        return times;
    }

    private <E extends TpchEntity> void load(Connection connection, TpchTable<E> table) throws SQLException {
        String name = table.getTableName();
        Target.run(
                connection,
                table.getColumns().stream()
                        .map(column -> column.getColumnName() + " " + type(column) + " not null")
                        .collect(Collectors.joining(", ", "create table " + name + " (", ")")));
        PGCopyOutputStream copy = new PGCopyOutputStream(
                connection.unwrap(PGConnection.class), "copy " + name + " from stdin (delimiter '|')");
        for (E row : table.createGenerator(scale, 1, 1)) {
            byte[] line = row.toLine().getBytes(StandardCharsets.UTF_8);
            // The generator ends each line with a delimiter.
            line[line.length - 1] = '\n';
            copy.writeToCopy(line, 0, line.length);
        }
        copy.endCopy();
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case INTEGER, IDENTIFIER -> "integer";
            case DATE -> "date";
            case DOUBLE -> "numeric(15, 2)";
            case VARCHAR -> "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }
}
