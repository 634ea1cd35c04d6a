package gajah.storage.background;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A thread with room for the deepest recursion that a session allows. The stack is only reserved, not used. */
public final class EngineThread extends Thread {
    private static final long STACK_BYTES = 64L << 20;

    public EngineThread(Runnable work, String name) {
        super(null, work, name, STACK_BYTES, false);
        setDaemon(true);
    }

    /** An application's thread may have a small stack, much of it in use. */
    public static boolean isCurrent() {
        return currentThread() instanceof EngineThread;
    }

    /** Does the work on this thread if it is one, and else waits for one of the executor's. */
    public static <T> T call(Supplier<T> work, Executor engineThreads) {
        if (isCurrent()) {
            return work.get();
        }
        try {
            return CompletableFuture.supplyAsync(work, engineThreads).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
