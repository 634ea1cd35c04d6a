package gajah.storage.file;

import gajah.storage.error.DatabaseException;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Keeps some of the disk for the writes that must not fail, in a file of no meaning. When one of them finds the disk
 * full, that file shrinks and the write is repeated. It shrinks in steps, so that other programs get little of it.
 */
public final class ReservingFileSystem extends ForwardingFileSystem {
    public static final String RESERVE = "reserve";

    private static final int STEPS = 32;

    /** So many steps must be free beyond the reserve before the disk counts as having room. */
    private static final int HEADROOM_STEPS = 4;

    private final int stepBytes;
    private final List<String> dispensable;
    private volatile boolean full;

    /** Writes to paths that begin with one of {@code dispensable} fail rather than draw on the reserve. */
    public ReservingFileSystem(FileSystem files, int reserveBytes, List<String> dispensable) {
        super(files);
        this.stepBytes = reserveBytes / STEPS;
        this.dispensable = dispensable;
        this.full = files.isDurable() && reservedBytes() < reserveBytes;
    }

    private long reservedBytes() {
        if (!files.exists(RESERVE)) {
            return 0;
        }
        try (RandomFile reserve = files.open(RESERVE)) {
            return reserve.size();
        }
    }

    /** Also true until a new directory has its reserve. */
    @Override
    public boolean isFull() {
        return full;
    }

    /** Fills the reserve and runs the backlog's writes; then the disk is no longer full. Fails with 53100 if it is. */
    public void refill(Runnable backlog) {
        fillReserve();
        backlog.run();
        full = false;
    }

    private synchronized void fillReserve() {
        // Zeros would take no room on a file system that compresses.
        byte[] noise = new byte[stepBytes];
        new SplittableRandom(stepBytes).nextBytes(noise);
        long reserveBytes = (long) STEPS * stepBytes;
        try (RandomFile reserve = files.open(RESERVE)) {
            try {
                for (long at = reserve.size(); at < reserveBytes + (long) HEADROOM_STEPS * stepBytes; at += stepBytes) {
                    reserve.write(at, noise, 0, stepBytes);
                }
            } finally {
                reserve.truncate(reserveBytes);
            }
        }
    }

    private synchronized boolean releaseStep() {
        long size = reservedBytes();
        if (size > 0) {
            try (RandomFile reserve = files.open(RESERVE)) {
                reserve.truncate(Math.max(0, size - stepBytes));
            }
        }
        return size > 0;
    }

    /** Returns if the call that failed is worth repeating. */
    private void makeRoom(String path, DatabaseException failure) {
        DiskFull.require(failure);
        full = true;
        if (dispensable.stream().anyMatch(path::startsWith) || !releaseStep()) {
            throw failure;
        }
    }

    @Override
    public RandomFile open(String path) {
        if (!files.isDurable()) {
            return files.open(path);
        }
        while (true) {
            try {
                return new ReservingFile(files.open(path), path);
            } catch (DatabaseException e) {
                makeRoom(path, e);
            }
        }
    }

    @Override
    public void rename(String from, String to) {
        while (true) {
            try {
                files.rename(from, to);
                return;
            } catch (DatabaseException e) {
                makeRoom(from, e);
            }
        }
    }

    private final class ReservingFile extends ForwardingFile {
        private final String path;

        ReservingFile(RandomFile file, String path) {
            super(file);
            this.path = path;
        }

        @Override
        public void write(long position, byte[] source, int offset, int length) {
            while (true) {
                try {
                    file.write(position, source, offset, length);
                    return;
                } catch (DatabaseException e) {
                    makeRoom(path, e);
                }
            }
        }
    }
}
