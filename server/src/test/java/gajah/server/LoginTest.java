package gajah.server;

import static gajah.server.Served.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LoginTest {
    private static final String WHO = "select current_user";

    private final Served server = new Served(Map.of(
            "max_connections",
            "6",
            "superuser_reserved_connections",
            "1",
            "reserved_connections",
            "1",
            "scram_iterations",
            "16",
            "authentication_timeout",
            "1"));

    @AfterEach
    void stop() {
        server.close();
    }

    private void run(String sql) {
        server.engine.run("postgres", sql);
    }

    @Test
    void trustIsForLoopbackOnly() {
        assertThatThrownBy(() -> Listener.start(server.engine, new InetSocketAddress(0), Authentication.TRUST)
                        .close())
                .hasMessageContaining("only on a loopback address");
    }

    @Test
    void aStrangerCannotTellWhyAPasswordFails() {
        run("create user ann password 'a'; create user old password 'a' valid until '2001-01-01'; create user bare");
        assertThat(server.answer("ann", "a", "", WHO)).isEqualTo("ann");
        for (String user : List.of("old", "bare", "nobody")) {
            assertThat(server.answer(user, "a", "", WHO)).isEqualTo("28P01");
        }
        assertThat(server.answer("ann", "b", "", WHO)).isEqualTo("28P01");
    }

    @Test
    void passwordsInAnyScriptAndAsMd5Work() {
        run(
                "create user ann password 'sandi rahasia \u2168 🐘'; set password_encryption = md5; create user bob password 'b'");
        assertThat(server.answer("ann", "sandi rahasia \u2168 🐘", "", WHO)).isEqualTo("ann");
        assertThat(server.answer("bob", "b", "", WHO)).isEqualTo("bob");
        assertThat(server.answer("bob", "c", "", WHO)).isEqualTo("28P01");
        assertThat(server.answer("ann", "sandi rahasia \u2168 🐘", "", "select system_user"))
                .isEqualTo("scram-sha-256:ann");
    }

    @Test
    void aRoleNeedsLoginAndConnect() {
        run(
                "create role team password 'a'; create user ann password 'a'; revoke connect on database postgres from public");
        assertThat(server.answer("team", "a", "", WHO)).isEqualTo("28000");
        assertThat(server.answer("ann", "a", "", WHO)).isEqualTo("42501");
        run("grant connect on database postgres to team; grant team to ann");
        assertThat(server.answer("ann", "a", "options=-c%20role=team", WHO)).isEqualTo("team");
        assertThat(server.answer("ann", "a", "options=-c%20role=postgres", WHO)).isEqualTo("42501");
        assertThat(server.answer("ann", "a", "options=-c%20session_authorization=postgres", WHO))
                .isEqualTo("42501");
        assertThat(server.answer("ann", "a", "options=-c%20log_statement=none", WHO))
                .isEqualTo("42501");
        assertThat(server.answer("ann", "a", "", "set session authorization postgres"))
                .isEqualTo("42501");
    }

    @Test
    void theMostSpecificSettingWins() {
        run("""
                create user ann password 'a';
                alter role all set app.a = 'all'; alter role all set app.b = 'all';
                alter database postgres set app.b = 'database'; alter database postgres set app.c = 'database';
                alter role ann set app.c = 'role'; alter role ann set app.d = 'role';
                alter role ann in database postgres set app.d = 'both'; alter role ann set work_mem = '9MB'""");
        String values = "select current_setting('app.' || n) from unnest('{a,b,c,d}'::text[]) n";
        assertThat(server.answer("ann", "a", "", values)).isEqualTo("all database role both");
        assertThat(server.answer("ann", "a", "options=-c%20app.d=client", values))
                .endsWith("client");
        assertThat(server.answer("ann", "a", "", "select source from pg_settings where name = 'work_mem'"))
                .isEqualTo("user");
    }

    @Test
    void connectionLimitsLeaveRoomForPrivilegedRoles() throws SQLException {
        run("""
                create user ann password 'a' connection limit 1; create user bob password 'a';
                create user ops password 'a' in role pg_use_reserved_connections; alter database postgres connection limit 2""");
        try (Connection first = server.connect("ann", "a", "");
                Connection second = server.connect("bob", "a", "")) {
            assertThat(server.answer("bob", "a", "", WHO)).isEqualTo("53300");
            run("alter database postgres connection limit -1");
            assertThat(server.answer("ann", "a", "", WHO)).isEqualTo("53300");
            try (Connection third = server.connect("bob", "a", "");
                    Connection fourth = server.connect("bob", "a", "")) {
                assertThat(server.answer("bob", "a", "", WHO)).isEqualTo("53300");
                try (Connection fifth = server.connect("ops", "a", "")) {
                    assertThat(server.answer("ops", "a", "", WHO)).isEqualTo("53300");
                    assertThat(server.answer("postgres", "secret", "", WHO)).isEqualTo("postgres");
                }
            }
        }
    }

    @Test
    void aChangeOfRightsReachesASessionsKeptPlans() throws SQLException {
        try (Connection admin = server.connect()) {
            answer(admin, """
                    create user ann password 'a'; create user bob password 'a'; create role team role ann, bob;
                    create table t (who name); insert into t values ('ann'), ('bob'); grant select on t to team""");
            try (Connection ann = server.connect("ann", "a", "prepareThreshold=1");
                    Connection bob = server.connect("bob", "a", "preferQueryMode=simple")) {
                Supplier<String> both = () -> answer(ann, "table t") + ", " + answer(bob, "table t");
                assertThat(both.get()).isEqualTo("ann bob, ann bob");
                answer(
                        admin,
                        "alter table t enable row level security; create policy p on t using (who = current_user)");
                assertThat(both.get()).isEqualTo("ann, bob");
                run("alter role bob bypassrls");
                assertThat(both.get()).isEqualTo("ann, ann bob");
                run("revoke team from ann, bob");
                assertThat(both.get()).isEqualTo("42501, 42501");
            }
        }
    }

    @Test
    void aClientThatNeverLogsInIsCutOff() throws IOException {
        try (Socket silent = new Socket(InetAddress.getLoopbackAddress(), server.listener.port())) {
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
        }
    }
}
