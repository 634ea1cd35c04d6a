package gajah.benchmarks.everyday;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One client of {@link OrderEntry}: the five transactions, through prepared statements. */
final class Terminal implements AutoCloseable {
    private static final int DISTRICTS = 10;
    private static final int CUSTOMERS = 3000;
    private static final int ITEMS = 100_000;

    private final Connection connection;
    private final SplittableRandom random;
    private final int warehouse;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Terminal(Connection connection, int number) throws SQLException {
        this.connection = connection;
        random = new SplittableRandom(number);
        warehouse = 1 + number % OrderEntry.WAREHOUSES;
        connection.setAutoCommit(false);
    }

    void runOne() throws SQLException {
        int kind = random.nextInt(100);
        int district = between(1, DISTRICTS);
        if (kind < 45) {
            newOrder(district);
        } else if (kind < 88) {
            payment(district);
        } else if (kind < 92) {
            orderStatus(district);
        } else if (kind < 96) {
            delivery();
        } else {
            stockLevel(district);
        }
        connection.commit();
    }

    private void newOrder(int district) throws SQLException {
        int customer = skewed(1023, CUSTOMERS);
        // Ordered, so that two orders never wait for each other's stock.
        int[] items = IntStream.generate(() -> skewed(8191, ITEMS))
                .limit(between(5, 15))
                .sorted()
                .distinct()
                .toArray();
        query(
                "select c_discount, c_last, w_tax from customer, warehouse where w_id = ? and c_w = w_id and c_d = ? and c_id = ?",
                warehouse,
                district,
                customer);
        int order = first(query(
                "update district set d_next = d_next + 1 where d_w = ? and d_id = ? returning d_next - 1, d_tax",
                warehouse,
                district));
        update(
                "insert into orders values (?, ?, ?, ?, now(), null, ?)",
                warehouse,
                district,
                order,
                customer,
                items.length);
        update("insert into new_order values (?, ?, ?)", warehouse, district, order);
        PreparedStatement stock = prepare(
                "update stock set s_quantity = ?, s_ytd = s_ytd + ?, s_orders = s_orders + 1 where s_w = ? and s_i = ?");
        PreparedStatement lines = prepare("insert into order_line values (?, ?, ?, ?, ?, ?, null, ?, ?, ?)");
        for (int line = 0; line < items.length; line++) {
            int quantity = between(1, 10);
            Object price = query("select i_price, i_name, i_data from item where i_id = ?", items[line])
                    .getFirst()[0];
            Object[] held = query(
                            "select s_quantity, s_info, s_data from stock where s_w = ? and s_i = ? for update",
                            warehouse,
                            items[line])
                    .getFirst();
            int left = (Integer) held[0] - quantity;
            bind(stock, left < 10 ? left + 91 : left, quantity, warehouse, items[line])
                    .addBatch();
            BigDecimal amount = ((BigDecimal) price).multiply(BigDecimal.valueOf(quantity));
            bind(lines, warehouse, district, order, line + 1, items[line], warehouse, quantity, amount, held[1])
                    .addBatch();
        }
        stock.executeBatch();
        lines.executeBatch();
        if (random.nextInt(100) == 0) {
            connection.rollback();
        }
    }

    private void payment(int district) throws SQLException {
        BigDecimal amount = BigDecimal.valueOf(between(100, 500_000), 2);
        query("update warehouse set w_ytd = w_ytd + ? where w_id = ? returning w_name", amount, warehouse);
        query(
                "update district set d_ytd = d_ytd + ? where d_w = ? and d_id = ? returning d_name",
                amount,
                warehouse,
                district);
        int customer = customer(district);
        query("""
                update customer set c_balance = c_balance - ?, c_payments = c_payments + 1,
                    c_data = case when c_credit = 'BC' then left(c_id || ' ' || c_data, 500) else c_data end
                where c_w = ? and c_d = ? and c_id = ? returning c_first, c_last, c_balance""", amount, warehouse, district, customer);
        update("insert into history values (?, ?, ?, now(), ?, 'payment')", warehouse, district, customer, amount);
    }

    private void orderStatus(int district) throws SQLException {
        int order = first(query(
                "select o_id, o_entered, o_carrier from orders where o_w = ? and o_d = ? and o_c = ? order by o_id desc limit 1",
                warehouse,
                district,
                customer(district)));
        query(
                "select l_i, l_quantity, l_amount, l_delivered from order_line where l_w = ? and l_d = ? and l_o = ?",
                warehouse,
                district,
                order);
    }

    private void delivery() throws SQLException {
        for (int district = 1; district <= DISTRICTS; district++) {
            List<Object[]> oldest = query(
                    "select n_o from new_order where n_w = ? and n_d = ? order by n_o limit 1 for update",
                    warehouse,
                    district);
            if (oldest.isEmpty()) {
                continue;
            }
            int order = first(oldest);
            update("delete from new_order where n_w = ? and n_d = ? and n_o = ?", warehouse, district, order);
            int customer = first(query(
                    "update orders set o_carrier = ? where o_w = ? and o_d = ? and o_id = ? returning o_c",
                    between(1, 10),
                    warehouse,
                    district,
                    order));
            update(
                    "update order_line set l_delivered = now() where l_w = ? and l_d = ? and l_o = ?",
                    warehouse,
                    district,
                    order);
            update("""
                    update customer set c_balance = c_balance
                        + (select sum(l_amount) from order_line where l_w = c_w and l_d = c_d and l_o = ?)
                    where c_w = ? and c_d = ? and c_id = ?""", order, warehouse, district, customer);
        }
    }

    private void stockLevel(int district) throws SQLException {
        int next = first(query("select d_next from district where d_w = ? and d_id = ?", warehouse, district));
        query("""
                select count(distinct s_i) from order_line join stock on s_w = l_w and s_i = l_i
                where l_w = ? and l_d = ? and l_o >= ? and l_o < ? and s_quantity < ?""", warehouse, district, next - 20, next, between(10, 20));
    }

    /** More often by name than by number. */
    private int customer(int district) throws SQLException {
        if (random.nextInt(100) < 40) {
            return skewed(1023, CUSTOMERS);
        }
        List<Object[]> namesakes = query(
                "select c_id from customer where c_w = ? and c_d = ? and c_last = ? order by c_first",
                warehouse,
                district,
                "name " + (skewed(255, 1000) - 1));
        return (Integer) namesakes.get(namesakes.size() / 2)[0];
    }

    private int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    private int skewed(int mask, int count) {
        return (between(0, mask) | between(1, count)) % count + 1;
    }

    private static int first(List<Object[]> rows) {
        return (Integer) rows.getFirst()[0];
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        return statement;
    }

    private static PreparedStatement bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private void update(String sql, Object... values) throws SQLException {
        bind(prepare(sql), values).executeUpdate();
    }

    private List<Object[]> query(String sql, Object... values) throws SQLException {
        List<Object[]> found = new ArrayList<>();
        try (ResultSet rows = bind(prepare(sql), values).executeQuery()) {
            for (int columns = rows.getMetaData().getColumnCount(); rows.next(); ) {
                Object[] row = new Object[columns];
                for (int column = 0; column < columns; column++) {
                    row[column] = rows.getObject(column + 1);
                }
                found.add(row);
            }
        }
        return found;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
