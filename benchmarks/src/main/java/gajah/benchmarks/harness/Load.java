package gajah.benchmarks.harness;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;

/** Clients that each repeat one transaction, on a connection and a thread of their own. */
public final class Load {
    /** Runs one transaction, with the statement that the client prepared. */
    public interface Work {
        void run(PreparedStatement statement, int client, ThreadLocalRandom random) throws SQLException;
    }

    private final LongAdder done = new LongAdder();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final List<Future<Boolean>> clients = new ArrayList<>();
    private volatile boolean stopping;

    public Load(Target target, int count, String sql, Work work) throws SQLException {
        for (int i = 0; i < count; i++) {
            int client = i;
            Connection connection = target.connect();
            clients.add(threads.submit(() -> {
                try (connection;
                        PreparedStatement statement = connection.prepareStatement(sql)) {
                    while (!stopping) {
                        work.run(statement, client, ThreadLocalRandom.current());
                        done.increment();
                    }
                }
                return true;
            }));
        }
    }

    /** Transactions a second, over the next so many milliseconds. */
    public double rate(long millis) throws InterruptedException {
        long start = System.nanoTime();
        long before = done.sum();
        Thread.sleep(millis);
        return (double) (done.sum() - before) * 1e9 / (double) (System.nanoTime() - start);
    }

    /** Returns how many transactions ran, or throws a client's error. */
    public long stop() throws InterruptedException, ExecutionException {
        stopping = true;
        threads.close();
        for (Future<Boolean> client : clients) {
            client.get();
        }
        return done.sum();
    }
}
