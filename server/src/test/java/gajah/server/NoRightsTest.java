package gajah.server;

import static gajah.server.Served.answer;
import static org.assertj.core.api.Assertions.assertThat;

import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.Utility;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Every kind of statement, and every function that can have an effect, as a role with no rights. A new one fails here
 * until it is refused in no_rights/refused.sql or is listed as open to all.
 */
@Timeout(60)
final class NoRightsTest {
    private static final String DENIED = "42501";

    /** These touch only the caller's own session or what it has opened, or tell what PostgreSQL tells anyone. */
    private static final String OPEN_FUNCTIONS = String.join(
            "|",
            "RI_FKey_.*|unique_key_recheck|suppress_redundant_updates_trigger|tsvector_update_trigger.*|pg_trigger_depth|row_security_check",
            "random.*|setseed|array_sample|array_shuffle|pg_sample_seed|gen_random_uuid|uuidv.",
            "clock_timestamp|timeofday|pg_sleep.*|current_query|lastval|pg_export_snapshot",
            "pg_(try_)?advisory_.*|pg_notify|pg_notification_queue_usage|pg_logical_emit_message",
            "lo_(close|creat|create|from_bytea|lseek|tell|truncate)(64)?|loread|lowrite",
            "pg_.*blocking_pids|pg_isolation_test_session_is_blocked|pg_xact_status|txid_status",
            "pg_current_wal_.*|pg_last_.*|pg_is_in_recovery|pg_partition_.*",
            "pg_(indexes|relation|table|total_relation|tablespace)_size",
            "pg_stat_(clear_snapshot|force_next_flush|get_replication_slot|statements)",
            "pg_get_sequence_data|pg_sequence_last_value");

    private final Served server = new Served(Map.of());
    private Connection owner;
    private Connection nobody;

    @BeforeEach
    void connect() throws SQLException, IOException {
        owner = server.connect();
        for (String statement : statements("objects")) {
            assertThat(answer(owner, statement)).as(statement).doesNotMatch("[0-9A-Z]{5}");
        }
        nobody = server.connect("nobody", "secret", "preferQueryMode=simple");
    }

    @AfterEach
    void close() throws SQLException {
        nobody.close();
        owner.close();
        server.close();
    }

    private static List<String> statements(String file) throws IOException {
        try (InputStream in = NoRightsTest.class.getResourceAsStream("/no_rights/" + file + ".sql")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        }
    }

    @Test
    void refusesEachStatement() throws IOException {
        assertThat(statements("refused").stream()
                        .map(statement -> answer(nobody, statement) + " " + statement)
                        .filter(outcome -> !outcome.startsWith(DENIED)))
                .isEmpty();
    }

    @Test
    void triesEveryKindOfStatement() throws IOException {
        Set<Class<?>> untried = new HashSet<>();
        for (Class<?> family : List.of(
                Definition.class, Utility.class, Modification.class, AccessCommand.class, AuxiliaryCommand.class)) {
            addKinds(family, untried);
        }
        for (String text : statements("refused")) {
            Object statement = Parser.parseScript(text).getFirst().statement();
            untried.remove(statement.getClass());
            if (statement instanceof Definition.Access access) {
                untried.remove(access.command().getClass());
            } else if (statement instanceof Definition.OnAuxiliary auxiliary) {
                untried.remove(auxiliary.command().getClass());
            }
        }
        assertThat(untried).containsExactly(Utility.Vacuum.class);
    }

    private static void addKinds(Class<?> family, Set<Class<?>> kinds) {
        if (family.isSealed()) {
            Stream.of(family.getPermittedSubclasses()).forEach(member -> addKinds(member, kinds));
        } else {
            kinds.add(family);
        }
    }

    @Test
    void triesEveryVolatileFunctionThatAnyoneMayCall() throws IOException {
        String refused = String.join("\n", statements("refused"));
        String callable = answer(
                nobody,
                "select distinct proname from pg_proc where provolatile = 'v' and has_function_privilege(oid, 'execute')"
                        + " and pronamespace = 'pg_catalog'::regnamespace");
        assertThat(callable.split(" "))
                .filteredOn(name -> !name.matches(OPEN_FUNCTIONS) && !refused.contains(" " + name + "("))
                .isEmpty();
    }

    @Test
    void skipsOrHidesWhatItDoesNotRefuse() {
        assertThat(answer(nobody, "analyze t; select count(*) from pg_stats where tablename = 'secrets'"))
                .isEqualTo("0");
        assertThat(answer(owner, "select count(*) from pg_stats where tablename = 't'"))
                .isEqualTo("0");
        assertThat(answer(nobody, "select pg_sequence_last_value('s'), * from pg_get_sequence_data('s')"))
                .isEqualTo("null null null");
        assertThat(answer(nobody, "select query from pg_stat_activity where usename = 'postgres'"))
                .isEqualTo("<insufficient privilege>");
        assertThat(answer(nobody, "select count(*) from information_schema.columns where table_name = 't'"))
                .isEqualTo("0");
        assertThat(answer(nobody, "select distinct passwd from pg_user")).isEqualTo("********");
    }

    @Test
    void noViewShowsAPassword() throws SQLException {
        try (Connection other = server.connect()) {
            answer(other, "alter role other password 'secret'");
            assertThat(answer(
                            owner,
                            "select count(*) from pg_stat_activity where query = 'alter role other password ...'"))
                    .isEqualTo("1");
            assertThat(answer(owner, "select count(*) from pg_stat_statements where query ~ 'password .secret'"))
                    .isEqualTo("0");
        }
    }

    @Test
    void aRoleWithALargeObjectInAnotherDatabaseStays() throws SQLException {
        answer(owner, "create database copied template closed");
        try (Connection there = DriverManager.getConnection(
                owner.getMetaData().getURL().replaceFirst("/postgres\\b", "/copied"), "postgres", "secret")) {
            answer(there, "select lo_create(5); grant select on large object 5 to other");
            assertThat(answer(owner, "drop role other")).isEqualTo("2BP01");
            answer(there, "select lo_unlink(5)");
            assertThat(answer(owner, "drop role other")).isNotEqualTo("2BP01");
        }
    }

    @Test
    void gainsNothingFromAPlanThatAnotherRoleMade() throws SQLException {
        try (Connection extended = server.connect("nobody", "secret", "")) {
            for (String statement :
                    List.of("select v from t where k = 1", "update t set v = 'b' where k = 1", "select peek()")) {
                for (int i = 0; i < 10; i++) {
                    assertThat(answer(owner, statement)).isNotEqualTo(DENIED);
                }
                assertThat(answer(extended, statement)).as(statement).isEqualTo(DENIED);
                assertThat(answer(nobody, statement)).as(statement).isEqualTo(DENIED);
            }
        }
    }
}
