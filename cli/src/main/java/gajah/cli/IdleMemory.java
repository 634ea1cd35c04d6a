package gajah.cli;

import com.sun.management.HotSpotDiagnosticMXBean;
import gajah.sql.session.Engine;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Hands memory back to the operating system when the server has been busy and no longer is. The pages come back from
 * the system's file cache. A server that was given a {@code shared_buffers} keeps what it has.
 */
final class IdleMemory {
    static final Duration INTERVAL = Duration.ofSeconds(20);

    /** One percent of a core. */
    private static final Duration MAX_IDLE_WORK = INTERVAL.dividedBy(100);

    private static final String MAX_FREE = "MaxHeapFreeRatio";
    private static final int IDLE_FREE_PERCENT = 20;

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
            shrinkProcess();
            total = work();
        }
        workSoFar = total;
    }

    /** The JVM shrinks its heap only at a full collection, and only if it is told that so much is too much. */
    private static void shrinkProcess() {
        HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String usual = vm.getVMOption(MAX_FREE).getValue();
        int least = Integer.parseInt(vm.getVMOption("MinHeapFreeRatio").getValue());
        vm.setVMOption(MAX_FREE, Integer.toString(Math.max(least, IDLE_FREE_PERCENT)));
        System.gc();
        vm.setVMOption(MAX_FREE, usual);
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException notOnThisSystem) {
            // Only the C library of Linux keeps what the JIT has freed, and only there does the JVM have this command.
        }
    }

    private static Duration work() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
