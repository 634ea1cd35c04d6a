package gajah.sql.function.regex;

import gajah.sql.type.Environment;
import gajah.sql.type.codec.Utf8;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;
import org.joni.exception.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A pattern, or a leaf of one, as joni runs it. */
final class Backtracker {
    private static final long FIRST_SLICE_NANOS = 100_000_000;

    private final org.joni.Regex compiled;

    Backtracker(RegexNode node) {
        byte[] bytes = Utf8.encode(node.syntax());
        try {
            compiled = new org.joni.Regex(
                    bytes, 0, bytes.length, Option.NONE, UTF8Encoding.INSTANCE, Syntax.RUBY, WarnCallback.NONE);
        } catch (JOniException e) {
            throw RegexScanner.invalid(String.valueOf(e.getMessage()));
        }
    }

    boolean matchesAt(byte[] text, int at, Environment environment) {
        return run(compiled.matcherNoRegion(text), false, at, text.length, environment) >= 0;
    }

    /** Where the first match starts, or -1. */
    int search(byte[] text, int from, Environment environment) {
        return run(compiled.matcherNoRegion(text), true, from, text.length, environment);
    }

    @Nullable
    Match find(byte[] text, int from, Environment environment) {
        Matcher matcher = compiled.matcher(text);
        if (run(matcher, true, from, text.length, environment) < 0) {
            return null;
        }
        Region region = matcher.getEagerRegion();
        int[] bounds = new int[2 * region.getNumRegs()];
        for (int group = 0; group < region.getNumRegs(); group++) {
            bounds[2 * group] = region.getBeg(group);
            bounds[2 * group + 1] = region.getEnd(group);
        }
        return new Match(text, bounds);
    }

    /**
     * joni cannot call back, but it can stop at a deadline. So it runs for doubling slices of time, with a look for a
     * cancel request between them. It also stops for a thread's interrupt, which is not ours to act on or to lose.
     */
    private static int run(Matcher matcher, boolean search, int from, int limit, Environment environment) {
        boolean interrupted = false;
        try {
            for (long slice = FIRST_SLICE_NANOS; ; slice *= 2) {
                try {
                    matcher.setTimeout(slice);
                    return search
                            ? matcher.searchInterruptible(from, limit, Option.NONE)
                            : matcher.matchInterruptible(from, limit, Option.NONE);
                } catch (InterruptedException e) {
                    interrupted |= !(e instanceof TimeoutException);
                    environment.checkInterrupt();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
