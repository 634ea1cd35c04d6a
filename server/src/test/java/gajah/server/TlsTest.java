package gajah.server;

import static gajah.server.Served.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gajah.server.auth.Authentication;
import gajah.server.auth.ScramExchange;
import gajah.server.auth.ServerCertificate;
import gajah.server.wire.Endpoint;
import gajah.server.wire.ProtocolHandler;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

@Timeout(60)
class TlsTest {
    private static final String VERSION = "select ssl, version from pg_stat_ssl where pid = pg_backend_pid()";

    @TempDir
    static Path folder;

    private final Served server =
            new Served(Engines.inMemory(Map.of()), endpoint -> endpoint.encryptedWith(certificate("server.key")));

    @BeforeAll
    static void makeCertificate() throws IOException, InterruptedException, GeneralSecurityException {
        Path store = folder.resolve("store.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(
                List.of("-genkeypair -keyalg EC -alias a -dname CN=localhost -storepass secret -keystore".split(" ")));
        command.add(store.toString());
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore made = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        writePem("server.crt", "CERTIFICATE", made.getCertificate("a").getEncoded());
        writePem(
                "server.key",
                "PRIVATE KEY",
                made.getKey("a", "secret".toCharArray()).getEncoded());
        writePem(
                "other.key",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
    }

    /** With the line ends of Windows, and none at the end. */
    private static void writePem(String name, String label, byte[] content) throws IOException {
        Path file = Files.move(Files.createTempFile(folder, "pem", ""), folder.resolve(name));
        Files.writeString(
                file,
                "-----BEGIN " + label + "-----\r\n" + Base64.getMimeEncoder().encodeToString(content) + "\r\n-----END "
                        + label + "-----");
    }

    private static ServerCertificate certificate(String keyFile) {
        return new ServerCertificate(folder.resolve("server.crt"), folder.resolve(keyFile), "TLSv1.2");
    }

    private static String verified() {
        return "sslmode=verify-full&channelBinding=require&sslrootcert=" + folder.resolve("server.crt");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aLoginIsBoundToAVerifiedChannel() {
        assertThat(server.answer("postgres", "secret", verified(), VERSION)).isEqualTo("t TLSv1.3");
        assertThat(server.answer("postgres", "secret", verified() + "&sslNegotiation=direct", VERSION))
                .isEqualTo("t TLSv1.3");
        assertThat(server.answer("postgres", "secret", "sslmode=require&channelBinding=disable", VERSION))
                .isEqualTo("t TLSv1.3");
        assertThat(server.answer("postgres", "wrong", verified(), VERSION)).isEqualTo("28P01");
        assertThat(server.answer("postgres", "secret", "sslmode=disable", VERSION))
                .isEqualTo("f null");
    }

    @Test
    void largeMessagesNotificationsAndCancelsPass() throws SQLException {
        try (Connection connection = server.connect("postgres", "secret", verified())) {
            String large = "gajah".repeat(400_000);
            assertThat(answer(connection, "select '" + large + "'").equals(large))
                    .isTrue();
            answer(connection, "listen news");
            assertThat(server.answer("postgres", "secret", verified(), "notify news"))
                    .isEmpty();
            assertThat(connection.unwrap(PGConnection.class).getNotifications(30_000))
                    .hasSize(1);
            try (java.sql.Statement sleep = connection.createStatement()) {
                sleep.setQueryTimeout(1);
                assertThatThrownBy(() -> sleep.execute("select pg_sleep(50)"))
                        .hasMessageContaining("canceling statement");
            }
        }
    }

    @Test
    void clearTextAfterTheRequestIsRefused() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.listener.port())) {
            socket.getOutputStream()
                    .write(new ByteSink()
                            .putIntBigEndian(8)
                            .putIntBigEndian(1234 << 16 | 5679)
                            .put('Q')
                            .toByteArray());
            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .contains("08P01", "unencrypted");
        }
    }

    /** The handler does no I/O, so the address is only a claim. */
    @Test
    void anotherMachineMustEncrypt() {
        Endpoint endpoint = new Endpoint(server.engine, Authentication.SCRAM).encryptedWith(certificate("server.key"));
        try (ProtocolHandler handler = new ProtocolHandler(endpoint, new ProtocolHandler.Transport() {
            @Override
            public void sendEarly() {}

            @Override
            public void wakeToFinish() {}

            @Override
            public void wake() {}

            @Override
            public InetSocketAddress clientAddress() {
                return new InetSocketAddress("192.0.2.1", 1);
            }
        })) {
            byte[] packet = new ByteSink()
                    .putIntBigEndian(23)
                    .putIntBigEndian(3 << 16)
                    .putUtf8("user\0postgres\0\0")
                    .toByteArray();
            System.arraycopy(packet, 0, handler.input().array(), 0, packet.length);
            handler.input().received(packet.length);
            assertThat(handler.run(1024)).isEqualTo(ProtocolHandler.Yield.FINISHED);
            assertThat(handler.output().toString()).contains("28000", "must use TLS");
        }
    }

    @Test
    void aChangedListOrAnotherChannelFailsTheLogin() {
        ScramVerifier verifier = server.engine.passwordVerifier("postgres");
        byte[] channel = {1, 2, 3};
        assertThatThrownBy(
                        () -> new ScramExchange("postgres", verifier, channel).challenge("SCRAM-SHA-256", "y,,n=,r=a"))
                .hasMessageContaining("negotiation error");
        assertThatThrownBy(() -> new ScramExchange("postgres", verifier, null)
                        .challenge("SCRAM-SHA-256-PLUS", "p=tls-server-end-point,,n=,r=a"))
                .hasMessageContaining("invalid SASL");
        ScramExchange exchange = new ScramExchange("postgres", verifier, channel);
        exchange.challenge("SCRAM-SHA-256-PLUS", "p=tls-server-end-point,,n=,r=a");
        String other = Base64.getEncoder().encodeToString(Utf8.encode("p=tls-server-end-point,,other"));
        assertThatThrownBy(() -> exchange.verify("c=" + other + ",r=a,p=AAAA"))
                .hasMessageContaining("binding check failed");
    }

    @Test
    void aKeyThatCannotServeIsNamed() throws IOException {
        assertThatThrownBy(() -> certificate("absent.key")).hasMessageContainingAll("absent.key", "no such file");
        assertThatThrownBy(() -> certificate("server.crt")).hasMessageContaining("no unencrypted PKCS #8 key");
        assertThatThrownBy(() -> certificate("other.key")).hasMessageContaining("does not belong");
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Path open = Files.copy(folder.resolve("server.key"), folder.resolve("open.key"));
            Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rw-r--r--"));
            assertThatThrownBy(() -> certificate("open.key")).hasMessageContaining("chmod 600");
        }
    }
}
