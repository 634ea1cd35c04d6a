package shop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;

/**
 * Runs a script, a paragraph at a time, and prints its rows.
 *
 * <pre>java -cp 'target/shop-1.jar:target/dependency/*' shop.Tour ../tour.sql</pre>
 */
public final class Tour {
    private Tour() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Connection connection = DriverManager.getConnection("jdbc:gajah:mem:shop"); // or jdbc:gajah:/path/to/data
        try (connection;
                Statement sql = connection.createStatement()) {
            for (String paragraph : Files.readString(Path.of(arguments[0])).split("\\r?\\n\\r?\\n")) {
                if (sql.execute(paragraph)) {
                    print(sql.getResultSet());
                }
            }
        }
    }

    private static void print(ResultSet rows) throws SQLException {
        while (rows.next()) {
            StringJoiner line = new StringJoiner(" | ");
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                line.add(rows.getString(column));
            }
            System.out.println(line);
        }
    }
}
