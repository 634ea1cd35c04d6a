package gajah.storage.lock;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Waits that are each blocked by the next one's owner, and the last by the first's. Used under the manager's monitor.
 */
record WaitCycle(List<Wait> waits) {
    /** Finds the shortest cycle that the wait is part of, if any. */
    static @Nullable WaitCycle through(Wait start, LockManager manager, boolean withQueues) {
        while (!start.over) {
            WaitCycle cycle = search(start, manager, withQueues);
            // Waits for transactions end outside the monitor, so the edges may not all have existed at one time.
            if (cycle == null || cycle.waits.stream().noneMatch(wait -> wait.over)) {
                return cycle;
            }
        }
        return null;
    }

    private static @Nullable WaitCycle search(Wait start, LockManager manager, boolean withQueues) {
        Map<Wait, Wait> reachedFrom = new HashMap<>();
        ArrayDeque<Wait> frontier = new ArrayDeque<>();
        for (Wait wait = start; wait != null; wait = frontier.poll()) {
            for (LockOwner blocker : manager.blockers(wait, withQueues)) {
                if (blocker == start.owner) {
                    List<Wait> path = new ArrayList<>();
                    for (Wait step = wait; step != null; step = reachedFrom.get(step)) {
                        path.add(step);
                    }
                    return new WaitCycle(path.reversed());
                }
                Wait next = blocker.currentWait();
                if (next != null && reachedFrom.putIfAbsent(next, wait) == null) {
                    frontier.add(next);
                }
            }
        }
        return null;
    }

    /** A member whose successor merely stands ahead of it in a queue. PostgreSQL, too, moves the last of them. */
    Wait.@Nullable ForLock lastHeldUpByQueue(LockManager manager) {
        for (int member = waits.size() - 1; member >= 0; member--) {
            if (waits.get(member) instanceof Wait.ForLock request
                    && !request.skipsQueue
                    && !manager.blockers(request, false).contains(blockerOf(member))) {
                return request;
            }
        }
        return null;
    }

    DatabaseException toError() {
        List<String> lines = new ArrayList<>();
        for (int member = 0; member < waits.size(); member++) {
            Wait wait = waits.get(member);
            lines.add("Process " + wait.owner.sessionId() + " waits for " + wait.describe() + "; blocked by process "
                    + blockerOf(member).sessionId() + ".");
        }
        return new DatabaseException(SqlState.T_R_DEADLOCK_DETECTED, "deadlock detected")
                .detail(String.join("\n", lines));
    }

    private LockOwner blockerOf(int member) {
        return waits.get((member + 1) % waits.size()).owner;
    }
}
