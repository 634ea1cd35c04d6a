package gajah.cli;

import gajah.sql.session.Engine;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import java.time.Duration;

/**
 * Hands memory back to the operating system when the server has been busy and no longer is. The pages come back from the
 * system's file cache. A server that was given a {@code shared_buffers} keeps what it has.
 */
final class IdleMemory {
    static final Duration INTERVAL = Duration.ofSeconds(20);

    /** One percent of a core. */
    private static final Duration MAX_IDLE_WORK = INTERVAL.dividedBy(100);

    private final Engine engine;
    private Duration workSoFar = Duration.ZERO;
    private boolean wasBusy;

    IdleMemory(Engine engine) {
        this.engine = engine;
    }

    /** Call it at each interval. */
    void check() {
        Duration total = work();
        if (total.minus(workSoFar).compareTo(MAX_IDLE_WORK) > 0) {
            wasBusy = true;
        } else if (wasBusy && engine.settings().source(Setting.SHARED_BUFFERS) == Settings.Source.DEFAULT) {
            wasBusy = false;
            engine.storage().transactions().pool().shrink();
            // The JVM shrinks its heap only at a full collection.
            System.gc();
            total = work();
        }
        workSoFar = total;
    }

    private static Duration work() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
