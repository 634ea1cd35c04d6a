import gajah.jdbc.Change;
import gajah.jdbc.Gajah;
import gajah.jdbc.Subscription;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;

/**
 * Sends each row of an outbox table at least once, and only if its transaction commits. Run it twice:
 *
 * <pre>java -cp "$(./gajah classpath)" examples/streams/Outbox.java /tmp/outbox-data</pre>
 */
public class Outbox {
    public static void main(String[] arguments) throws Exception {
        try (Gajah database = Gajah.open(Path.of(arguments[0]));
                Connection connection = database.connect();
                Statement sql = connection.createStatement()) {
            sql.execute("create table if not exists outbox (id bigserial primary key, letter text)");
            sql.execute("insert into outbox (letter) values ('Welcome, Ayu')");

            try (Subscription letters = database.subscription("mailer")
                    .tables("outbox")
                    .withSnapshot()
                    .open()) {
                for (Change change; (change = letters.poll(Duration.ofSeconds(1))) != null; ) {
                    switch (change) {
                        case Change.Insert insert -> System.out.println("sending " + insert.row());
                        case Change.Commit commit -> letters.acknowledge(commit);
                        default -> {}
                    }
                }
            }
        }
    }
}
