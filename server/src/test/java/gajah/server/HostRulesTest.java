package gajah.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.sql.setting.Configuration;
import gajah.sql.setting.HostRule;
import gajah.storage.file.FileSystem;
import gajah.storage.file.VerifiedFiles;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class HostRulesTest {
    private static final String WHO = "select current_user";
    private static final String REFUSED = "28000";

    private final Served server = new Served(Map.of("scram_iterations", "16"));
    private final Configuration configuration = server.engine.service(Configuration.class);

    @AfterEach
    void stop() {
        server.close();
    }

    private void load(String text) {
        FileSystem files = server.engine.storage().files();
        VerifiedFiles.replace(files, "pg_hba.conf", text.getBytes(StandardCharsets.UTF_8));
        configuration.reload();
    }

    @Test
    void theFirstLineThatMatchesDecides() {
        server.engine.run("postgres", """
                create role staff; create user ann password 'a' in role staff; create user bob password 'b';
                create user "all" password 'c'; create user "Zoë K" password 'd'; create user cat password 'e';
                set password_encryption = md5; create user old password 'f'; create user older password 'f'""");
        load("\uFEFF" + """
                # As an editor on Windows saves it.
                local    all          all                      peer
                host     replication  all       127.0.0.1/32   reject
                hostssl  all          all       all            reject
                host     all          "all"     all            reject
                host     other,  postgres  +staff,"Zoë K"  127.0.0.0 255.0.0.0  trust  # no password
                host     all          bob       192.0.2.0/24   reject
                host     sameuser     all       all            scram-sha-256
                hostnossl all         bob,old   127.0.0.1/32   scram-sha-256
                host     all          older     0.0.0.0/0      md5""".replace("\n", "\r\n"));

        assertThat(server.answer("ann", "wrong", "", WHO)).isEqualTo("ann");
        assertThat(server.answer("Zoë K", "wrong", "", WHO)).isEqualTo("Zoë K");
        assertThat(server.answer("all", "c", "", WHO)).isEqualTo(REFUSED);
        assertThat(server.answer("bob", "b", "", WHO)).isEqualTo("bob");
        assertThat(server.answer("bob", "wrong", "", WHO)).isEqualTo("28P01");
        assertThat(server.answer("cat", "e", "", WHO)).isEqualTo(REFUSED);
        assertThat(server.answer("old", "f", "", WHO)).isEqualTo("28P01");
        assertThat(server.answer("older", "f", "", WHO)).isEqualTo("older");
        // A superuser is not thereby a member of staff.
        assertThat(server.answer("postgres", "wrong", "", WHO)).isEqualTo("28P01");
        assertThat(server.answer("postgres", "secret", "", "select * from pg_hba_file_rules where line_number = 6"))
                .isEqualTo(
                        "4 pg_hba.conf 6 host {other,postgres} {+staff,\"Zoë K\"} 127.0.0.0 255.0.0.0 trust null null");
        assertThat(server.answer("bob", "b", "", "table pg_hba_file_rules")).isEqualTo("42501");
    }

    @ParameterizedTest
    @CsvSource({"192.0.2.7,true", "192.0.3.7,false", "::ffff:192.0.2.7,true", "2001:db8::1,true", "2001:db9::1,false"})
    void anAddressMatchesItsNetwork(String literal, boolean matches) throws UnknownHostException {
        load("host all all 192.0.2.0/24 md5\nhost all all 2001:db8::/32 md5");
        HostRule.Request request = new HostRule.Request("u", "d", InetAddress.getByName(literal), false, role -> false);

        assertThat(configuration.hostRules().stream().anyMatch(rule -> rule.matches(request)))
                .isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host all all 0.0.0.0/0 trust                  | trust is allowed only for loopback
            host all all all trust                        | trust is allowed only for loopback
            host all all 127.0.0.1/7 trust                | trust is allowed only for loopback
            host all all ::1/127 trust                    | trust is allowed only for loopback
            host all all all ldap                         | the method "ldap" is not one of
            hostssl all all all md5 clientcert=verify-ca  | the option "clientcert=verify-ca" is not supported
            host all all samenet md5                      | "samenet" is no IP address
            host all all 10.0.0.1 md5                     | "md5" is no IP address
            host all all 10.0.0.1 255.0.255.0 md5         | the mask does not suit
            host all /^a all reject                       | a file or a regular expression
            host all "ann all reject                      | a quote is not closed
            host all all all                              | the method is missing
            include more.conf                             | the connection type "include"
            """)
    void aLineThatCannotBeEnforcedChangesNothing(String line, String problem) {
        assertThatThrownBy(() -> load("host all all all reject\n" + line))
                .hasMessageStartingWith(problem)
                .hasMessageEndingWith("in file \"pg_hba.conf\" line 2");
        assertThat(server.answer("postgres", "secret", "", WHO)).isEqualTo("postgres");
    }
}
