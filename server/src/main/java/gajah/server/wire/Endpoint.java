package gajah.server.wire;

import gajah.server.auth.Authentication;
import gajah.sql.session.Engine;

/** One way into an engine, such as a port or the embedded pipe. A cancel must come in by the same way. */
public final class Endpoint {
    final Engine engine;
    final Authentication authentication;
    final CancelKeys cancelKeys = new CancelKeys();

    public Endpoint(Engine engine, Authentication authentication) {
        this.engine = engine;
        this.authentication = authentication;
    }

    public Engine engine() {
        return engine;
    }
}
