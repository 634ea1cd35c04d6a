package gajah.storage.background;

/** The engine's threads may be waited for by an application's, whose interrupts are not ours to act on. */
public final class Threads {
    private Threads() {}

    /** Waits for the thread (0: with no limit), and leaves an interrupt for the caller's own code. */
    public static void join(Thread thread, long millis) {
        boolean interrupted = false;
        while (true) {
            try {
                thread.join(millis);
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
