package gajah.sql.parallel;

import java.util.concurrent.atomic.AtomicInteger;

/** One member's way through a table: stretches of pages that no other member gets, in rising order. */
public final class Stretches {
    private static final int MOST_PAGES = 32;
    private static final int FEWEST_STRETCHES = 16;

    private final AtomicInteger nextNumber;
    private final int pages;
    private final int length;
    private int number;

    Stretches(AtomicInteger nextNumber, int pages) {
        this.nextNumber = nextNumber;
        this.pages = pages;
        length = Math.clamp(pages / FEWEST_STRETCHES, 1, MOST_PAGES);
    }

    /** All the pages, for one thread. */
    public static Stretches alone(int pages) {
        return new Stretches(new AtomicInteger(), pages);
    }

    public boolean next() {
        number = nextNumber.getAndIncrement();
        return (long) number * length < pages;
    }

    /** Orders the current stretch among those of all members. */
    public int number() {
        return number;
    }

    public int firstPage() {
        return number * length;
    }

    public int endPage() {
        return (int) Math.min(pages, (number + 1L) * length);
    }

    /** No member gets another. */
    void stop() {
        nextNumber.set(pages);
    }
}
