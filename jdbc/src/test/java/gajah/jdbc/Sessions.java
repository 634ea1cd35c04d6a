package gajah.jdbc;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** For tests in which sessions race. */
final class Sessions {
    interface Work {
        void run(Statement statement, Random random) throws SQLException;
    }

    private Sessions() {}

    /** Each session's random source is seeded with its number. */
    static void race(Gajah database, int count, Work work) throws Exception {
        List<Callable<Void>> sessions = new ArrayList<>();
        for (int seed = 0; seed < count; seed++) {
            Random random = new Random(seed);
            sessions.add(() -> {
                try (Connection connection = database.connect()) {
                    work.run(connection.createStatement(), random);
                }
                return null;
            });
        }
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Void> session : threads.invokeAll(sessions)) {
                session.get();
            }
        }
    }

    static long count(Gajah database, String query) throws SQLException {
        try (Connection connection = database.connect();
                ResultSet rows = connection.createStatement().executeQuery("select count(*) from (" + query + ") q")) {
            rows.next();
            return rows.getLong(1);
        }
    }
}
