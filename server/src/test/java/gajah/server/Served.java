package gajah.server;

import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.server.wire.Endpoint;
import gajah.sql.session.Engine;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** An engine on a loopback port, whose superuser has the password "secret". */
final class Served implements AutoCloseable {
    final Engine engine;
    final Listener listener;

    Served(Engine engine, UnaryOperator<Endpoint> setUp) {
        this.engine = engine;
        engine.run("postgres", "set scram_iterations = 16; alter role postgres password 'secret'");
        listener = Listener.start(
                setUp.apply(new Endpoint(engine, Authentication.SCRAM)),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    Served(Map<String, String> settings) {
        this(Engines.inMemory(settings), UnaryOperator.identity());
    }

    Connection connect() throws SQLException {
        return connect("postgres", "secret", "");
    }

    /** The options are those of a URL. */
    Connection connect(String user, String password, String options) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://localhost:" + listener.port() + "/postgres?" + options, user, password);
    }

    /** The rows of the last statement, or the SQLSTATE that it fails with. */
    static String answer(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            StringJoiner text = new StringJoiner(" ");
            for (boolean hasRows = statement.execute(sql);
                    hasRows || statement.getUpdateCount() >= 0;
                    hasRows = statement.getMoreResults()) {
                text = new StringJoiner(" ");
                for (ResultSet rows = statement.getResultSet(); hasRows && rows.next(); ) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        text.add(rows.getString(column));
                    }
                }
            }
            return text.toString();
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }

    /** What the query gives in a new session, or the SQLSTATE that the login fails with. */
    String answer(String user, String password, String options, String sql) {
        try (Connection connection = connect(user, password, options)) {
            return answer(connection, sql);
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }

    @Override
    public void close() {
        listener.close();
        engine.close();
    }
}
