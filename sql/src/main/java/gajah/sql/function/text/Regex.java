package gajah.sql.function.text;

import gajah.sql.function.text.RegexTranslator.Preference;
import gajah.sql.function.text.RegexTranslator.Translation;
import gajah.sql.type.Environment;
import gajah.sql.type.Utf8;
import gajah.storage.error.DatabaseException;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.ErrorMessages;
import org.joni.exception.JOniException;
import org.joni.exception.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A compiled pattern. Immutable. */
public final class Regex {
    private static final long FIRST_SLICE_NANOS = 100_000_000;

    private final org.joni.Regex first;
    private final org.joni.Regex preferred;
    private final Preference preference;
    private final int groups;

    private Regex(Translation translation) {
        preference = translation.preference();
        groups = translation.groups();
        first = compile(translation.pattern(), Option.NONE);
        preferred = preference == Preference.LONGEST ? compile(translation.pattern(), Option.FIND_LONGEST) : first;
    }

    public static Regex cached(Environment environment, byte[] pattern, int options) {
        Regex regex = environment.compiled().find(Regex.class, pattern, options);
        return regex != null
                ? regex
                : environment
                        .compiled()
                        .add(pattern, options, new Regex(RegexTranslator.translate(Utf8.decode(pattern), options)));
    }

    private static org.joni.Regex compile(String pattern, int options) {
        byte[] bytes = Utf8.encode(pattern);
        try {
            return new org.joni.Regex(
                    bytes, 0, bytes.length, options, UTF8Encoding.INSTANCE, Syntax.RUBY, WarnCallback.NONE);
        } catch (JOniException e) {
            throw ErrorMessages.INVALID_LOOK_BEHIND_PATTERN.equals(e.getMessage())
                    ? DatabaseException.unsupported("a lookbehind constraint of varying length")
                    : RegexScanner.invalid(String.valueOf(e.getMessage()));
        }
    }

    public boolean occursIn(byte[] text, Environment environment) {
        return run(first.matcherNoRegion(text), true, 0, text.length, environment) >= 0;
    }

    /** The first match that starts at a byte offset or later. */
    @Nullable
    Match find(byte[] text, int from, Environment environment) {
        Matcher matcher = first.matcher(text);
        if (from > text.length || run(matcher, true, from, text.length, environment) < 0) {
            return null;
        }
        Match match = capture(matcher, text);
        int start = match.start();
        if (preference == Preference.LONGEST && match.end() < text.length) {
            // The groups of the longest match are only left in place if it ends at the limit.
            int end = start + run(preferred.matcherNoRegion(text), false, start, text.length, environment);
            Matcher longest = preferred.matcher(text);
            return end > match.end() && run(longest, false, start, end, environment) == end - start
                    ? capture(longest, text)
                    : match;
        }
        // Bisects for the least end; none lies before low.
        for (int low = start; preference == Preference.SHORTEST && low < match.end(); ) {
            int limit = low + Utf8.clip(text, low, text.length - low, (match.end() - low) / 2);
            if (run(matcher, false, start, limit, environment) >= 0) {
                match = capture(matcher, text);
            } else {
                low = limit + Utf8.sequenceLength(text[limit]);
            }
        }
        return match;
    }

    private Match capture(Matcher matcher, byte[] text) {
        int[] bounds = new int[2 * groups + 2];
        Region region = matcher.getEagerRegion();
        for (int group = 0; group <= groups; group++) {
            bounds[2 * group] = region.getBeg(group);
            bounds[2 * group + 1] = region.getEnd(group);
        }
        return new Match(text, bounds);
    }

    /**
     * Gives the start of a match that it searches for, the length of one at a given place, or -1.
     *
     * <p>joni cannot call back, but it can stop at a deadline. So it runs for doubling slices of time, with a look for a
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
