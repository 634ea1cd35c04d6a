package gajah.sql.type;

import gajah.sql.type.time.TimeContext;
import gajah.storage.error.DatabaseException;
import org.jspecify.annotations.Nullable;

/** What types and pure functions may know of the session. */
public interface Environment extends TimeContext {

    long statementTimestamp();

    /** Throws if the statement was cancelled. Long loops call it. */
    void checkInterrupt();

    /** Sends a notice, if there is a client. */
    default void remark(String message) {}

    /** Without a session nothing is kept. */
    default CompiledCache compiled() {
        return new CompiledCache();
    }

    /** The OID of the object that a regclass or regtype literal names. Fails if there is none. */
    default int objectOid(Type aliasType, String name) {
        throw DatabaseException.unsupported("input of type " + aliasType);
    }

    /** How a regclass or regtype value prints; null if no object has the OID. */
    default @Nullable String objectName(Type aliasType, int oid) {
        return null;
    }

    /** Fails if the value, which may be NULL, breaks a constraint of the domain or of a domain under it. */
    default void checkDomain(DomainType domain, Values in, int slot) {
        throw DatabaseException.unsupported("a value of domain " + domain + " in this place");
    }

    /** What a user's cast from the value's type to json makes of it; null if there is none. */
    default byte @Nullable [] castToJson(Type type, Values in, int slot) {
        return null;
    }

    /** A session keeps one, so that it can be seeded. */
    default SessionRandom random() {
        return new SessionRandom();
    }
}
