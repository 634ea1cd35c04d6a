package gajah.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.auth.Authentication;
import gajah.server.listener.Listener;
import gajah.sql.session.Engine;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ProtocolTest {
    private final Engine engine = Engines.inMemory(Map.of("max_connections", "3"));
    private final Listener listener = listen(Authentication.TRUST);

    private Listener listen(Authentication authentication) {
        return Listener.start(engine, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), authentication);
    }

    @AfterEach
    void stop() {
        listener.close();
        engine.close();
    }

    /** Speaks the protocol by hand, and sums up the replies: a letter each, with errors' codes and rows' values. */
    private final class Client implements AutoCloseable {
        private final Socket socket = new Socket(InetAddress.getLoopbackAddress(), listener.port());
        private final DataInputStream in = new DataInputStream(socket.getInputStream());
        private final String greeting;
        private byte[] key = Bytes.EMPTY;

        Client() throws IOException {
            this(3 << 16, "");
        }

        Client(int version, String extra) throws IOException {
            byte[] body = Utf8.encode("user\0postgres\0" + extra + "\0");
            write(new ByteSink()
                    .putIntBigEndian(body.length + 8)
                    .putIntBigEndian(version)
                    .put(body));
            greeting = replies();
        }

        void write(ByteSink bytes) throws IOException {
            socket.getOutputStream().write(bytes.toByteArray());
        }

        Client send(char type, String body) throws IOException {
            byte[] bytes = body.getBytes(StandardCharsets.ISO_8859_1);
            write(new ByteSink().put(type).putIntBigEndian(bytes.length + 4).put(bytes));
            return this;
        }

        Client extended(String sql) throws IOException {
            return send('P', "\0" + sql + "\0\0\0")
                    .send('B', "\0\0\0\0\0\0\0\0")
                    .send('E', "\0\0\0\0\0");
        }

        String query(String sql) throws IOException {
            return send('Q', sql + "\0").replies();
        }

        /** Up to ReadyForQuery, a request for COPY data, or the end of the stream. */
        String replies() throws IOException {
            StringJoiner summary = new StringJoiner(" ");
            for (int type = in.read(); type >= 0; type = in.read()) {
                byte[] body = in.readNBytes(in.readInt() - 4);
                String text = new String(body, StandardCharsets.ISO_8859_1);
                switch (type) {
                    case 'S' -> {}
                    case 'K' -> key = body;
                    case 'E' -> summary.add("E" + text.substring(text.indexOf("\0C") + 2, text.indexOf("\0C") + 7));
                    case 'D' -> summary.add("D" + text.substring(6));
                    default -> summary.add(Character.toString(type) + (type == 'Z' ? text : ""));
                }
                if (type == 'Z' || type == 'G') {
                    return summary.toString();
                }
            }
            return summary.add("closed").toString();
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    @Test
    void negotiatesANewerMinorVersionAndAppliesOptions() throws IOException {
        try (Client client = new Client(3 << 16 | 2, "_pq_.novel\0on\0options\0-c work_mem=7MB --app.motto=a\\ b\0");
                Client future = new Client(4 << 16, "");
                Client lost = new Client(3 << 16, "database\0absent\0")) {
            assertThat(client.greeting).isEqualTo("v R ZI");
            assertThat(client.query("show work_mem; show app.motto")).isEqualTo("T D7MB C T Da b C ZI");
            assertThat(future.greeting).isEqualTo("E0A000 closed");
            assertThat(lost.greeting).isEqualTo("R E3D000 closed");
        }
    }

    @Test
    void anErrorSkipsToSyncAndUndoesThePipeline() throws IOException {
        try (Client client = new Client()) {
            client.query("create table t (n int)");
            client.extended("insert into t values (1)")
                    .extended("selec")
                    .extended("insert into t values (2)")
                    .send('S', "");
            assertThat(client.replies()).isEqualTo("1 2 C E42601 ZI");
            assertThat(client.query("select count(*) from t")).isEqualTo("T D0 C ZI");
            assertThat(client.extended("").send('S', "").replies()).isEqualTo("1 2 I ZI");
            assertThat(client.query("select '\u00ff'")).isEqualTo("E22021 ZI");
            assertThat(client.query("begin; select 1 / 0")).endsWith("E22012 ZE");
        }
    }

    @Test
    void textIsConvertedForTheClient() throws IOException {
        try (Client client = new Client(3 << 16, "client_encoding\0latin1\0")) {
            assertThat(client.query("select ascii('\u00ff')")).isEqualTo("T D255 C ZI");
            assertThat(client.query("select chr(255)")).isEqualTo("T D\u00ff C ZI");
            assertThat(client.query("select chr(8364)")).endsWith("E22P05 ZI");
        }
    }

    @Test
    void copyDataMayBeCutAnywhereOrGivenUp() throws IOException {
        try (Client client = new Client()) {
            client.query("create table t (word text)");
            assertThat(client.query("copy t from stdin")).isEqualTo("G");
            assertThat(client.send('d', "caf\u00c3")
                            .send('d', "\u00a9\nb")
                            .send('c', "")
                            .replies())
                    .isEqualTo("C ZI");
            client.query("copy t from stdin");
            assertThat(client.send('d', "lost\n").send('f', "changed my mind\0").replies())
                    .isEqualTo("E57014 ZI");
            assertThat(client.query("select length(word) from t order by 1")).isEqualTo("T D1 D4 C ZI");
        }
    }

    @Test
    void aMalformedMessageEndsOnlyItsOwnConnection() throws IOException {
        try (Client bystander = new Client();
                Client unknownType = new Client();
                Client badLength = new Client()) {
            assertThat(bystander.send('B', "no terminator").send('S', "").replies())
                    .isEqualTo("E08P01 ZI");
            assertThat(unknownType.send('?', "").replies()).isEqualTo("E08P01 closed");
            badLength.write(new ByteSink().put('Q').putIntBigEndian(-5));
            assertThat(badLength.replies()).isEqualTo("E08P01 closed");
            assertThat(bystander.query("select 1")).isEqualTo("T D1 C ZI");
        }
    }

    @Test
    void refusesConnectionsPastTheLimitAndTellsTheRestOfAShutdown() throws IOException {
        try (Client idle = new Client();
                Client second = new Client();
                Client third = new Client();
                Client fourth = new Client()) {
            assertThat(List.of(second.greeting, third.greeting, fourth.greeting))
                    .containsExactly("R ZI", "R ZI", "R E53300 closed");
            listener.close();
            assertThat(idle.replies()).isEqualTo("E57P01 closed");
        }
    }

    @Test
    void aForcedDropEndsIdleConnections() throws IOException {
        engine.run("postgres", "create database doomed");
        try (Client idle = new Client(3 << 16, "database\0doomed\0")) {
            engine.run("postgres", "drop database doomed with (force)");
            assertThat(idle.replies()).isEqualTo("E57P01 closed");
        }
    }

    @Test
    void aCancelRequestStopsASleep() throws Exception {
        try (Client client = new Client()) {
            client.send('Q', "select pg_sleep(600)\0");
            while (client.in.available() == 0) {
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), listener.port())) {
                    socket.getOutputStream()
                            .write(new ByteSink()
                                    .putIntBigEndian(16)
                                    .putIntBigEndian(80877102)
                                    .put(client.key)
                                    .toByteArray());
                    assertThat(socket.getInputStream().read()).isEqualTo(-1);
                }
                Thread.sleep(20);
            }
            assertThat(client.replies()).endsWith("E57014 ZI");
        }
    }

    @Test
    void scramAdmitsOnlyTheRightPassword() throws SQLException {
        engine.run("postgres", "alter role postgres password 'pâss wörd'");
        try (Listener guarded = listen(Authentication.SCRAM)) {
            String url = "jdbc:postgresql://127.0.0.1:" + guarded.port() + "/postgres";
            try (Connection connection = DriverManager.getConnection(url, "postgres", "pâss wörd")) {
                assertThat(connection.isValid(5)).isTrue();
            }
            for (String user : List.of("postgres", "nobody")) {
                assertThatThrownBy(() -> DriverManager.getConnection(url, user, "guess"))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
            }
        }
    }
}
