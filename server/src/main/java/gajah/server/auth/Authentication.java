package gajah.server.auth;

/** How an endpoint checks its clients. */
public enum Authentication {
    /** The client proves that it knows the role's password. */
    SCRAM,
    /** Whoever reaches the port is believed. */
    TRUST,
    /** The client is code in this JVM. */
    IN_PROCESS
}
