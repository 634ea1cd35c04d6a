package gajah.server.wire;

import gajah.server.auth.Authentication;
import gajah.sql.catalog.ScramVerifier;
import gajah.sql.session.Engine;
import org.jspecify.annotations.Nullable;

/** One way into an engine, such as a port or the embedded pipe. A cancel must come in by the same way. */
public final class Endpoint {
    final Engine engine;
    final Authentication authentication;
    final CancelKeys cancelKeys = new CancelKeys();

    private final @Nullable ScramVerifier ownVerifier;

    public Endpoint(Engine engine, Authentication authentication) {
        this(engine, authentication, null);
    }

    /** A verifier of the endpoint's own stands in for those of all roles. */
    public Endpoint(Engine engine, Authentication authentication, @Nullable ScramVerifier ownVerifier) {
        this.ownVerifier = ownVerifier;
        this.engine = engine;
        this.authentication = authentication;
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
