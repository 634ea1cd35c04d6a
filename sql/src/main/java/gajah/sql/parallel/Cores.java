package gajah.sql.parallel;

/** Counts the cores that an engine's crews occupy. */
public final class Cores {
    private final int total;
    private int busy;

    public Cores(int total) {
        this.total = total;
    }

    /** Takes the caller's own core, and returns how many it could take with the idle ones. */
    synchronized int take(int helpers) {
        int taken = 1 + Math.clamp(total - busy - 1, 0, helpers);
        busy += taken;
        return taken;
    }

    synchronized void give(int taken) {
        busy -= taken;
    }
}
