package gajah.storage.background;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A thread with room for the deepest recursion that a session allows. The stack is only reserved, not used. */
public final class EngineThread extends Thread {
    private static final long STACK_BYTES = 64L << 20;

    private @Nullable Runnable diskWaitListener;

    public EngineThread(Runnable work, String name) {
        super(null, work, name, STACK_BYTES, false);
        setDaemon(true);
    }

    /** An application's thread may have a small stack, much of it in use. */
    public static boolean isCurrent() {
        return currentThread() instanceof EngineThread;
    }

    /**
     * For an engine thread that others are waiting for: what it runs before it waits for the disk, maybe under a latch.
     */
    public static void beforeDiskWaits(@Nullable Runnable listener) {
        ((EngineThread) currentThread()).diskWaitListener = listener;
    }

    public static void announceDiskWait() {
        if (currentThread() instanceof EngineThread thread && thread.diskWaitListener != null) {
            thread.diskWaitListener.run();
        }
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
