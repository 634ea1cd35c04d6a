package gajah.storage.heap;

import gajah.storage.bytes.ByteSink;
import java.util.Arrays;

/**
 * What vacuum found on each page, in four bytes of memory: free space, live rows, and whether it left nothing to do.
 * After a restart no page is known to be clean.
 */
final class PageMap {
    private static final int GROUP_PAGES = 256;
    private static final int UNIT_BYTES = 64;

    /** Less than this is not worth a visit. */
    private static final int MIN_UNITS = 4;

    private static final int EMPTY_UNITS = Byte.MAX_VALUE;

    private static final class Group {
        /** Written under the page's latch. Vacuum sees, without it, the marks of all transactions that have ended. */
        final boolean[] clean = new boolean[GROUP_PAGES];

        final char[] liveRows = new char[GROUP_PAGES];

        /** Guarded by the map, as is its upper bound. */
        final byte[] freeUnits = new byte[GROUP_PAGES];

        int mostFreeUnits;
    }

    /** Grows only when a page is recorded or offered. */
    private volatile Group[] groups = new Group[0];

    void markChanged(int page) {
        Group[] known = groups;
        if (page / GROUP_PAGES < known.length && known[page / GROUP_PAGES].clean[page % GROUP_PAGES]) {
            known[page / GROUP_PAGES].clean[page % GROUP_PAGES] = false;
        }
    }

    boolean isClean(int page) {
        Group[] known = groups;
        return page / GROUP_PAGES < known.length && known[page / GROUP_PAGES].clean[page % GROUP_PAGES];
    }

    /** False if it is not known. */
    synchronized boolean isEmpty(int page) {
        return isClean(page) && groups[page / GROUP_PAGES].freeUnits[page % GROUP_PAGES] == EMPTY_UNITS;
    }

    /** Under the page's latch. */
    synchronized void record(int page, boolean clean, int liveRows, int freeBytes) {
        Group group = groupOf(page);
        group.clean[page % GROUP_PAGES] = clean;
        group.liveRows[page % GROUP_PAGES] = (char) liveRows;
        setFree(page, freeBytes);
    }

    /** Hands back a page that was too full for one row, and may do for smaller ones. */
    void offer(int page, int freeBytes) {
        if (freeBytes >= MIN_UNITS * UNIT_BYTES) {
            setFree(page, freeBytes);
        }
    }

    private synchronized void setFree(int page, int freeBytes) {
        Group group = groupOf(page);
        int units = freeBytes < MIN_UNITS * UNIT_BYTES ? 0 : freeBytes / UNIT_BYTES;
        units = freeBytes == HeapPage.CAPACITY ? EMPTY_UNITS : Math.min(units, EMPTY_UNITS - 1);
        group.freeUnits[page % GROUP_PAGES] = (byte) units;
        group.mostFreeUnits = Math.max(group.mostFreeUnits, units);
    }

    /** Removes and returns the first page that had this much room, or -1. */
    synchronized int take(int bytes) {
        int units = Math.min(EMPTY_UNITS, Math.ceilDiv(bytes, UNIT_BYTES));
        Group[] known = groups;
        for (int number = 0; number < known.length; number++) {
            Group group = known[number];
            if (group.mostFreeUnits >= units) {
                int most = 0;
                for (int page = 0; page < GROUP_PAGES; page++) {
                    if (group.freeUnits[page] >= units) {
                        group.freeUnits[page] = 0;
                        return number * GROUP_PAGES + page;
                    }
                    most = Math.max(most, group.freeUnits[page]);
                }
                group.mostFreeUnits = most;
            }
        }
        return InsertTargets.NONE;
    }

    /** Appends the number and the free bytes of each page with room, and returns how many there are. */
    synchronized int listFree(ByteSink out) {
        int count = 0;
        for (int page = 0; page < groups.length * GROUP_PAGES; page++) {
            int units = groups[page / GROUP_PAGES].freeUnits[page % GROUP_PAGES];
            if (units > 0) {
                out.putInt(page).putShort(units == EMPTY_UNITS ? HeapPage.CAPACITY : units * UNIT_BYTES);
                count++;
            }
        }
        return count;
    }

    long liveRows() {
        long total = 0;
        for (Group group : groups) {
            for (char rows : group.liveRows) {
                total += rows;
            }
        }
        return total;
    }

    private Group groupOf(int page) {
        Group[] known = groups;
        if (page / GROUP_PAGES >= known.length) {
            Group[] grown = Arrays.copyOf(known, page / GROUP_PAGES + 1 + known.length / 8);
            for (int number = known.length; number < grown.length; number++) {
                grown[number] = new Group();
            }
            groups = grown;
        }
        return groups[page / GROUP_PAGES];
    }
}
