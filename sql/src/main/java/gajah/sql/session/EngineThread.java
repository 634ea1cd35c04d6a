package gajah.sql.session;

/** A thread with room for the deepest recursion that a session allows. The stack is only reserved, not used. */
public final class EngineThread extends Thread {
    private static final long STACK_BYTES = 32L << 20;

    public EngineThread(Runnable work, String name) {
        super(null, work, name, STACK_BYTES, false);
        setDaemon(true);
    }
}
