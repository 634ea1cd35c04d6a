package gajah.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** A durable Gajah server that comes back on the same port after it is killed. */
final class Publisher implements AutoCloseable {
    final int port = Jvm.freePort();
    final Site site = new Site("jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres");
    final String connectionInfo = "host=127.0.0.1 port=" + port + " user=postgres dbname=postgres";

    private final Jvm jvm;

    Publisher(Path directory) throws Exception {
        jvm = new Jvm(
                directory.resolve("gajah.log"),
                "gajah.cli.Main",
                "serve",
                "--data=" + directory.resolve("gajah"),
                "--port=" + port,
                "--auth=trust",
                "-cmax_prepared_transactions=4",
                // Large transactions are then streamed or evicted, and the log is recycled under the slots.
                "-clogical_decoding_work_mem=64kB",
                "-cmax_wal_size=2MB");
        awaitStart();
    }

    private void awaitStart() throws Exception {
        Patience.until(jvm::output, () -> site.run("select"));
    }

    void killAndRestart() throws Exception {
        jvm.restart();
        awaitStart();
    }

    /** Waits until the slot's client is streaming, and has then confirmed something that is written from now on. */
    void awaitProgress(String slot, Callable<String> clientLog) throws Exception {
        String streaming = "select 1 from pg_replication_slots join pg_stat_replication on pid = active_pid"
                + " where state <> 'startup' and slot_name = '" + slot + "'";
        Patience.until(clientLog, () -> assertThat(site.column(streaming)).isNotEmpty());
        String now = site.value("select pg_current_wal_lsn()");
        Patience.until(
                clientLog,
                () -> assertThat(site.value("select confirmed_flush_lsn >= '" + now
                                + "' from pg_replication_slots where slot_name = '" + slot + "'"))
                        .isEqualTo("t"));
    }

    @Override
    public void close() throws IOException {
        jvm.close();
        assertThat(jvm.output()).doesNotContain("internal error");
    }
}
