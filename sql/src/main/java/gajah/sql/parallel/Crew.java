package gajah.sql.parallel;

import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.storage.background.EngineThread;
import gajah.storage.background.Threads;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The session's thread and some more, which go through a table together. */
public final class Crew {

    private final class Member implements Runnable {
        final Stretches stretches;
        final Runnable work;

        @Nullable
        Throwable failure;

        Member(Stretches stretches, Runnable work) {
            this.stretches = stretches;
            this.work = work;
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (RuntimeException | Error e) {
                failure = e;
                stretches.stop();
                // A cancel reaches only the first thread that checks for it.
                if (e instanceof DatabaseException error && error.is(SqlState.QUERY_CANCELED)) {
                    waiter.interrupt(error);
                }
            }
        }
    }

    private final Waiter waiter;
    private final List<Member> members = new ArrayList<>();

    private Crew(Waiter waiter) {
        this.waiter = waiter;
    }

    /** Whether a table of so many pages is worth more threads. */
    public static boolean suits(Context context, int pages) {
        return pages > 1 && pages >= context.settings().integer(Setting.MIN_PARALLEL_TABLE_SCAN_SIZE);
    }

    /**
     * Makes each member's work on this thread, runs them all, and waits for them. Returns false, having done nothing,
     * if no other core is to be had.
     *
     * @param mostHelpers the setting that limits the threads beside this one
     */
    public static boolean tryRun(Context context, int pages, Setting mostHelpers, Function<Stretches, Runnable> maker) {
        Cores cores = context.instance().service(Cores.class);
        int size = cores.take(context.settings().integer(mostHelpers));
        try {
            if (size == 1) {
                return false;
            }
            Crew crew = new Crew(context.transaction().waiter());
            AtomicInteger nextNumber = new AtomicInteger();
            for (int i = 0; i < size; i++) {
                Stretches stretches = new Stretches(nextNumber, pages);
                crew.members.add(crew.new Member(stretches, maker.apply(stretches)));
            }
            crew.run();
            return true;
        } finally {
            cores.give(size);
        }
    }

    private void run() {
        waiter.announceWait();
        List<Thread> helpers = new ArrayList<>();
        try {
            for (Member member : members.subList(1, members.size())) {
                Thread helper = new EngineThread(member, "gajah-crew");
                helper.start();
                helpers.add(helper);
            }
        } finally {
            members.getFirst().run();
            for (Thread helper : helpers) {
                Threads.join(helper, 0);
            }
        }
        rethrow();
    }

    /** A cancel goes before all else; otherwise the error on the earliest page, which one thread would have met. */
    private void rethrow() {
        members.sort(Comparator.comparingInt(member -> member.stretches.number()));
        Throwable first = null;
        for (Member member : members) {
            if (member.failure instanceof DatabaseException error && error.is(SqlState.QUERY_CANCELED)) {
                waiter.clearCancel();
                throw error;
            }
            first = first == null ? member.failure : first;
        }
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw (RuntimeException) first;
        }
    }
}
