package gajah.jdbc;

import static gajah.jdbc.CatalogDurabilityTest.copyFiles;
import static gajah.jdbc.CatalogDurabilityTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.xa.PGXADataSource;

class TwoPhaseTest {
    private static final Map<String, String> ENABLED = Map.of("max_prepared_transactions", "2");

    @ParameterizedTest
    @CsvSource({"select 1, commit", "checkpoint, commit", "select 1, rollback", "checkpoint, rollback"})
    void aPreparedTransactionOutlivesCrashesAndRestartsWithItsLocks(
            String beforeCrash, String outcome, @TempDir Path directory) throws Exception {
        Path live = directory.resolve("live");
        Path crashed = directory.resolve("crashed");
        Path again = directory.resolve("again");
        try (Gajah database = Gajah.open(live, ENABLED);
                Connection connection = database.connect()) {
            run(connection, """
                    create table t (id int primary key, v int); insert into t select n, 0 from generate_series(1, 4) n;
                    create table doomed as select 1 as n""");
            run(connection, """
                    begin; update t set v = 1 where id = 1; select from t where id = 2 for key share;
                    savepoint a; update t set v = 1 where id = 3; select from t where id = 4 for update; rollback to a;
                    savepoint b; create table made (id serial); insert into made default values; drop table doomed;
                    select pg_advisory_xact_lock(7); prepare transaction 'kept'""");
            run(connection, "begin; insert into t values (5, 0); prepare transaction 'finished'");
            run(connection, beforeCrash);
            run(connection, "commit prepared 'finished'");
            // The key-share lock moves to the new versions, and the one that it was taken on is pruned.
            run(connection, "update t set v = 8 where id = 2");
            run(connection, "vacuum t");
            run(connection, "update t set v = 9 where id = 2");
            copyFiles(live, crashed);
        }
        for (Path each : List.of(live, crashed, crashed)) {
            try (Gajah database = Gajah.open(each, ENABLED);
                    Connection connection = database.connect()) {
                expectUndecided(connection);
            }
        }
        try (Gajah database = Gajah.open(crashed, ENABLED);
                Connection connection = database.connect()) {
            run(connection, outcome + " prepared 'kept'");
            copyFiles(crashed, again);
            expectDecided(connection, outcome.equals("commit"));
        }
        try (Gajah database = Gajah.open(again, ENABLED);
                Connection connection = database.connect()) {
            expectDecided(connection, outcome.equals("commit"));
        }
    }

    private static void expectUndecided(Connection connection) throws SQLException {
        run(connection, "set lock_timeout = 5");
        assertThat(run(connection, "select string_agg(gid, ',') from pg_prepared_xacts"))
                .isEqualTo("kept");
        assertThat(run(connection, "select array_agg(v order by id) from t")).isEqualTo("{0,9,0,0,0}");
        assertThat(run(connection, "select array_agg(id) from (select id from t order by 1 for update skip locked) s"))
                .isEqualTo("{3,4,5}");
        assertThat(run(connection, "select pg_try_advisory_lock(7)")).isEqualTo("f");
        for (String blocked :
                List.of("table doomed", "create table made ()", "insert into t values (1, 1)", "truncate t")) {
            expect(connection, blocked, "55P03");
        }
    }

    private static void expectDecided(Connection connection, boolean committed) throws SQLException {
        assertThat(run(connection, "select count(*) from pg_prepared_xacts")).isEqualTo("0");
        assertThat(run(connection, "select array_agg(v) from (select v from t order by id for update nowait) s"))
                .isEqualTo(committed ? "{1,9,0,0,0}" : "{0,9,0,0,0}");
        expect(connection, committed ? "table doomed" : "table made", "42P01");
        assertThat(run(
                        connection,
                        committed ? "insert into made default values returning id > 1" : "select n = 1 from doomed"))
                .isEqualTo("t");
    }

    @Test
    void aSerializableOneStillConflictsAfterARestart(@TempDir Path directory) throws Exception {
        try (Gajah database = Gajah.open(directory, ENABLED);
                Connection connection = database.connect()) {
            run(connection, "create table a (n int); create table b (n int); create table other (n int)");
            run(
                    connection,
                    "begin isolation level serializable; table a; insert into b values (1); prepare transaction 'x'");
        }
        try (Gajah database = Gajah.open(directory, ENABLED);
                Connection connection = database.connect()) {
            run(connection, "set default_transaction_isolation = serializable");
            run(connection, "insert into other select count(*) from other");
            expect(connection, "insert into a select count(*) from b", "40001");
            run(connection, "commit prepared 'x'");
            assertThat(run(connection, "insert into a select count(*) from b returning n"))
                    .isEqualTo("1");
        }
    }

    @Test
    void theNumberOfPreparedTransactionsIsBounded() throws Exception {
        try (Gajah database = Gajah.inMemory();
                Connection connection = database.connect()) {
            expect(connection, "begin; prepare transaction 'a'", "55000");
        }
        try (Gajah database = Gajah.inMemory(ENABLED);
                Connection connection = database.connect()) {
            expect(connection, "begin; prepare transaction '" + "é".repeat(100) + "'", "22023");
            run(connection, "begin; prepare transaction ''");
            run(connection, "begin; prepare transaction '" + "g".repeat(199) + "'");
            expect(connection, "begin; prepare transaction 'c'", "53200");
            run(connection, "create role stranger; set role stranger");
            expect(connection, "commit prepared ''", "42501");
        }
    }

    @Test
    void theDriversXaWorks() throws Exception {
        try (Gajah database = Gajah.inMemory(ENABLED);
                Connection plain = database.connect()) {
            run(plain, "create table t (n int)");
            PGXADataSource source = new PGXADataSource();
            source.setUrl(database.url());
            XAConnection first = source.getXAConnection();
            XAResource resource = first.getXAResource();
            for (int n = 1; n <= 2; n++) {
                resource.start(new Branch(n), XAResource.TMNOFLAGS);
                run(first.getConnection(), "insert into t values (" + n + ")");
                resource.end(new Branch(n), XAResource.TMSUCCESS);
                assertThat(resource.prepare(new Branch(n))).isEqualTo(XAResource.XA_OK);
            }
            first.close();

            XAConnection second = source.getXAConnection();
            Xid[] inDoubt = second.getXAResource().recover(XAResource.TMSTARTRSCAN);
            assertThat(inDoubt).extracting(Xid::getFormatId).containsExactly(1, 2);
            second.getXAResource().rollback(inDoubt[0]);
            second.getXAResource().commit(inDoubt[1], false);
            second.close();
            assertThat(run(plain, "select array_agg(n) from t")).isEqualTo("{2}");
        }
    }

    private static void expect(Connection connection, String sql, String state) {
        Sql.assertFails(state, () -> run(connection, sql));
    }

    private record Branch(int getFormatId) implements Xid {
        @Override
        public byte[] getGlobalTransactionId() {
            return new byte[] {1};
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {2};
        }
    }
}
