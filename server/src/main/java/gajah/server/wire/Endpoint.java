package gajah.server.wire;

import gajah.server.auth.Authentication;
import gajah.server.auth.ServerCertificate;
import gajah.sql.access.Logins;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.session.Engine;
import gajah.sql.setting.Configuration;
import gajah.sql.setting.HostRule;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One way into an engine, such as a port or the embedded pipe. A cancel must come in by the same way. */
public final class Endpoint {
    final Engine engine;
    final Authentication authentication;
    final CancelKeys cancelKeys = new CancelKeys();

    private final @Nullable ScramVerifier ownVerifier;
    private @Nullable ServerCertificate certificate;

    public Endpoint(Engine engine, Authentication authentication) {
        this(engine, authentication, null);
    }

    /** A verifier of the endpoint's own stands in for those of all roles. */
    public Endpoint(Engine engine, Authentication authentication, @Nullable ScramVerifier ownVerifier) {
        this.ownVerifier = ownVerifier;
        this.engine = engine;
        this.authentication = authentication;
    }

    /** Before its first client. From then on it offers TLS, and requires it of clients on other machines. */
    public Endpoint encryptedWith(ServerCertificate newCertificate) {
        certificate = newCertificate;
        return this;
    }

    public @Nullable ServerCertificate certificate() {
        return certificate;
    }

    @Nullable
    String md5Password(String user) {
        return ownVerifier != null ? null : engine.md5Password(user);
    }

    /** As pg_hba.conf names it. Without that file, each role is asked in the way that its password is stored. */
    String method(String user, String database, ProtocolHandler.Transport transport) {
        if (authentication != Authentication.SCRAM) {
            return "trust";
        }
        List<HostRule> rules = engine.service(Configuration.class).hostRules();
        return rules.isEmpty()
                ? "md5"
                : Logins.method(
                        rules,
                        engine.service(CatalogStore.class).committed().shared(),
                        user,
                        database,
                        Objects.requireNonNull(transport.clientAddress()).getAddress(),
                        transport.encryption() != null);
    }

    public Engine engine() {
        return engine;
    }

    public Authentication authentication() {
        return authentication;
    }

    ScramVerifier passwordVerifier(String user) {
        return ownVerifier != null ? ownVerifier : engine.passwordVerifier(user);
    }
}
