package gajah.storage.background;

/** Decides when a {@link BackgroundJob} runs. Its runs never overlap. */
public interface Scheduler extends AutoCloseable {
    /** Never runs it before returning, as the caller may hold any lock. Does nothing once closed. */
    void schedule(Runnable run, long delayMillis);

    /** Lets other work go on for a moment, in the middle of a run. False if there is none to wait for. */
    boolean pause(long nanos);

    /** Waits for a run that is under way, and drops those that are not yet due. */
    @Override
    void close();
}
