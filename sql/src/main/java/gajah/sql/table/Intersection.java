package gajah.sql.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The addresses that all of some postings have, and perhaps more. It learns as it goes which part is sparsest and lets
 * that one lead, and it drops a part that rules out too little to pay for asking it.
 */
final class Intersection implements Postings {
    private static final int CANDIDATES_BEFORE_REVIEW = 16;

    /** Asking a part costs about this many times less than reading and testing a row. */
    private static final int ASKS_PER_ROW = 6;

    private static final class Part {
        final Postings postings;
        long asks;
        long rejections;

        Part(Postings postings) {
            this.postings = postings;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private long candidates;
    private long nextReview = CANDIDATES_BEFORE_REVIEW;

    /** There is at least one part. */
    Intersection(List<Postings> all) {
        all.forEach(postings -> parts.add(new Part(postings)));
    }

    @Override
    public long advance(long target) {
        long candidate = target;
        for (int next = 0; next < parts.size() && candidate != END; ) {
            if (next == 0 && ++candidates == nextReview) {
                review();
            }
            Part part = parts.get(next);
            long found = part.postings.advance(candidate);
            part.asks++;
            part.rejections += found == candidate ? 0 : 1;
            next = found == candidate || next == 0 ? next + 1 : 0;
            candidate = found;
        }
        return candidate;
    }

    private void review() {
        nextReview *= 4;
        parts.sort(Comparator.comparingDouble(part -> -part.rejections / (part.asks + 1.0)));
        parts.subList(1, parts.size())
                .removeIf(part ->
                        part.asks >= CANDIDATES_BEFORE_REVIEW / 2 && part.rejections * ASKS_PER_ROW < part.asks);
    }
}
