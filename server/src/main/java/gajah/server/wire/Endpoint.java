package gajah.server.wire;

import gajah.server.auth.Authentication;
import gajah.server.auth.ServerCertificate;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.session.Engine;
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
