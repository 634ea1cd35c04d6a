package gajah.server.listener;

import gajah.server.listener.SocketConnection.Outcome;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Gives turns to ready connections on as few threads as keep up with them, as a context switch costs more than a short
 * statement. A thread serves the queue, polls the sockets when that is empty, and flushes the commits that have
 * gathered when they are quiet. Another is called in when work would wait too long, or a task blocks.
 */
final class Dispatcher {
    /** How much work may be ahead of a ready connection, for each thread, before another is called. */
    private static final long PATIENCE_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

    /** Turns that take longer than this on average are worth a core each. */
    private static final long HEAVY_TURN_NANOS = TimeUnit.MICROSECONDS.toNanos(25);

    /** How long a commit waits for its flush to begin while the sockets never get quiet. */
    private static final long COMMIT_PATIENCE_NANOS = TimeUnit.MICROSECONDS.toNanos(1500);

    /** A flush that is quicker than this is over before another thread could do much. */
    private static final long SLOW_FLUSH_NANOS = TimeUnit.MICROSECONDS.toNanos(300);

    /** About what a turn's read and write take. */
    private static final long SOCKET_NANOS = TimeUnit.MICROSECONDS.toNanos(8);

    private static final int TURNS_TO_BE_ALONE = 48;

    private final int cores = Runtime.getRuntime().availableProcessors();
    private final Executor threads;
    private final Poller poller;
    private final Watchdog watchdog = new Watchdog(this::check);
    private final Task poll = new Task();
    private final Task flush = new Task();
    private final Runnable work = this::work;

    /** Belongs to the watchdog's thread. */
    private final List<Seat> overdue;

    // Guarded by this object's monitor.
    private final Deque<Seat> ready;
    private List<Seat> committing;

    /** Those of the flush that is under way, whose thread reads it. */
    private List<Seat> flushed;

    /** The tasks under way whose threads are expected back soon. */
    private final List<Task> running;

    private long backlogNanos;
    private long committingSince;
    private boolean polling;

    /** Whether the last poll found nothing, and no turn has begun since. */
    private boolean quiet;

    /** Whether a thread has been called, and has not yet come. */
    private boolean calling;

    private boolean startedSinceCheck;
    private @Nullable Seat lastServed;
    private int turnsInARow;
    private boolean stopped;

    Dispatcher(Executor threads, int maxSeats) throws IOException {
        this.threads = threads;
        poller = new Poller(maxSeats);
        overdue = new ArrayList<>(maxSeats);
        ready = new ArrayDeque<>(maxSeats);
        committing = new ArrayList<>(maxSeats);
        flushed = new ArrayList<>(maxSeats);
        running = new ArrayList<>(maxSeats + 1);
    }

    /** The watchdog's first check calls the first thread. */
    void start() {
        watchdog.start();
    }

    Seat seat(SocketConnection connection, SocketChannel channel) throws IOException {
        return new Seat(connection, poller.register(channel));
    }

    synchronized void admit(Seat seat) {
        watchFor(seat, SelectionKey.OP_READ);
    }

    /** From any thread: gives it a turn, even without input. */
    synchronized void wake(Seat seat) {
        if (seat.claimed) {
            seat.woken = true;
        } else {
            enqueue(seat);
            if (running.isEmpty()) {
                prod();
            }
        }
    }

    /** Its thread is about to block, so the others' work must not wait for it. */
    void relieve(Task task) {
        boolean call;
        synchronized (this) {
            call = running.remove(task) && needsThread();
        }
        if (call) {
            call();
        }
    }

    /** Blocks the seat's turn until its socket has room or has failed. */
    void awaitWritable(Seat seat) {
        synchronized (this) {
            seat.writer = Thread.currentThread();
            watchFor(seat, SelectionKey.OP_WRITE);
        }
        relieve(seat);
        while (seat.writer != null) {
            LockSupport.park(this);
        }
    }

    private void work() {
        Task task = null;
        Outcome outcome = Outcome.SERVED;
        while (true) {
            boolean call;
            synchronized (this) {
                if (task == null) {
                    calling = false;
                } else {
                    finish(task, outcome);
                }
                task = stopped ? null : next();
                if (task == null) {
                    return;
                }
                call = task != poll && begin(task);
            }
            if (call) {
                call();
            }
            if (task == poll) {
                poller.poll();
                continue;
            }
            watchdog.noteActivity();
            if (task instanceof Seat seat) {
                outcome = seat.connection.serveTurn();
            } else {
                flush();
            }
        }
    }

    /** Null if the thread is not needed. */
    private @Nullable Task next() {
        if (isFlushDue()) {
            List<Seat> empty = flushed;
            flushed = committing;
            committing = empty;
            return flush;
        } else if (!ready.isEmpty()) {
            return running.isEmpty() || isBehind(0) ? dequeue() : null;
        } else if (polling) {
            return null;
        }
        polling = true;
        poller.begin(!couldFlush());
        return poll;
    }

    private boolean couldFlush() {
        return !committing.isEmpty() && flushed.isEmpty();
    }

    private boolean isFlushDue() {
        return couldFlush()
                && (ready.isEmpty() && (quiet || polling || isAlone())
                        || System.nanoTime() - committingSince > COMMIT_PATIENCE_NANOS);
    }

    /** Whether the queue deserves one more thread. */
    private boolean isBehind(long startingNanos) {
        return running.size() < cores
                && (startingNanos + backlogNanos > PATIENCE_NANOS * running.size()
                        || backlogNanos > HEAVY_TURN_NANOS * ready.size());
    }

    /** Whether one connection has had all the recent turns. */
    private boolean isAlone() {
        return turnsInARow == TURNS_TO_BE_ALONE;
    }

    /** Returns whether to call another thread. */
    private boolean begin(Task task) {
        startedSinceCheck = true;
        if (task == flush && (!ready.isEmpty() || task.expectedNanos > SLOW_FLUSH_NANOS && !isAlone())) {
            return needsThread();
        }
        task.checked = false;
        running.add(task);
        if (calling || task == flush) {
            return false;
        }
        calling = ready.isEmpty()
                ? task.expectedNanos > PATIENCE_NANOS && !polling && !isAlone() && running.size() < cores
                : isBehind(task.expectedNanos);
        return calling;
    }

    /** If nobody is left to do what is due, the caller must call a thread. */
    private boolean needsThread() {
        if (calling || !running.isEmpty() || polling && ready.isEmpty() && !couldFlush()) {
            return false;
        }
        calling = true;
        return true;
    }

    private void call() {
        try {
            threads.execute(work);
        } catch (OutOfMemoryError noThread) {
            // The watchdog tries again.
            synchronized (this) {
                calling = false;
                startedSinceCheck = true;
            }
            watchdog.noteActivity();
        }
    }

    private void enqueue(Seat seat) {
        seat.claimed = true;
        seat.sightings = 0;
        ready.addLast(seat);
        backlogNanos += seat.expectedNanos;
    }

    private Seat dequeue() {
        Seat seat = ready.removeFirst();
        backlogNanos -= seat.expectedNanos;
        turnsInARow = seat == lastServed ? Math.min(turnsInARow + 1, TURNS_TO_BE_ALONE) : 0;
        lastServed = seat;
        quiet = false;
        return seat;
    }

    private void finish(Task task, Outcome outcome) {
        running.remove(task);
        if (task instanceof Seat seat) {
            finishTurn(seat, outcome);
        } else if (task == poll) {
            finishPoll();
        } else {
            // These hold locks, so they go first.
            for (int i = flushed.size() - 1; i >= 0; i--) {
                ready.addFirst(flushed.get(i));
                backlogNanos += flushed.get(i).expectedNanos;
            }
            flushed.clear();
        }
    }

    private void finishTurn(Seat seat, Outcome outcome) {
        seat.took(seat.workedNanos + SOCKET_NANOS);
        seat.workedNanos = 0;
        if (outcome == Outcome.COMMITTING) {
            if (committing.isEmpty()) {
                committingSince = System.nanoTime();
            }
            committing.add(seat);
        } else if (outcome == Outcome.ENDED) {
            lastServed = null;
            // The socket is closed by the next selection.
            prod();
        } else if (seat.woken || seat.muted && outcome == Outcome.SERVED) {
            seat.woken = false;
            enqueue(seat);
        } else {
            seat.claimed = false;
            if (seat.muted) {
                watchFor(seat, SelectionKey.OP_READ);
            }
        }
    }

    private void finishPoll() {
        polling = false;
        List<Seat> sighted = poller.sighted();
        for (int i = 0; i < sighted.size(); i++) {
            Seat seat = sighted.get(i);
            if (!seat.claimed) {
                enqueue(seat);
            } else if (seat.writer instanceof Thread writer) {
                seat.watchFor(0);
                seat.writer = null;
                LockSupport.unpark(writer);
            } else if (++seat.sightings > 1) {
                // The first time, its turn may only have been about to read.
                seat.watchFor(0);
            }
        }
        quiet = ready.isEmpty();
    }

    private void flush() {
        long start = System.nanoTime();
        for (int i = 0; i < flushed.size(); i++) {
            flushed.get(i).connection.flushCommit();
        }
        flush.took(System.nanoTime() - start);
    }

    private void watchFor(Seat seat, int operations) {
        seat.watchFor(operations);
        prod();
    }

    private void prod() {
        if (polling) {
            poller.prod();
        }
    }

    /** Relieves the tasks that were running at the last check already. Returns whether there has been work. */
    private boolean check() {
        boolean busy;
        boolean call;
        synchronized (this) {
            busy = startedSinceCheck || !running.isEmpty();
            startedSinceCheck = false;
            for (int i = running.size() - 1; i >= 0; i--) {
                Task task = running.get(i);
                if (task.checked) {
                    running.remove(i);
                    if (task instanceof Seat seat) {
                        overdue.add(seat);
                    }
                }
                task.checked = true;
            }
            call = !stopped && needsThread();
        }
        if (call) {
            call();
        }
        while (!overdue.isEmpty()) {
            overdue.removeLast().connection.runsLong();
        }
        return busy;
    }

    /** Once it has no connections. */
    void stop() {
        synchronized (this) {
            stopped = true;
        }
        watchdog.stop();
        poller.close();
    }
}
