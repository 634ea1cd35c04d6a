package gajah.sql.function.regex;

import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.HeapRoom;
import org.jspecify.annotations.Nullable;

/** Where a pattern and its groups matched, in bytes. Group 0 is the whole; one that took no part starts at -1. */
final class Match {
    private final byte[] text;
    private final int[] bounds;

    Match(byte[] text, int[] bounds) {
        this.text = text;
        this.bounds = bounds;
    }

    int start() {
        return bounds[0];
    }

    int end() {
        return bounds[1];
    }

    int groups() {
        return bounds.length / 2 - 1;
    }

    /** Where to look for the next match: one character on, after an empty one. */
    int resumption() {
        return end() > start() ? end() : end() + (end() < text.length ? Utf8.sequenceLength(text[end()]) : 1);
    }

    private boolean has(int group) {
        return group <= groups() && bounds[2 * group] >= 0;
    }

    byte @Nullable [] group(int group) {
        return has(group) ? HeapRoom.copyOfRange(text, bounds[2 * group], bounds[2 * group + 1]) : null;
    }

    /** In characters from 1, or 0 if the group took no part. */
    int position(int group, boolean ofEnd) {
        return has(group) ? 1 + Utf8.characters(text, 0, bounds[2 * group + (ofEnd ? 1 : 0)]) : 0;
    }

    /** The groups, or the whole match if there are none. */
    ArrayValue toArray() {
        Values items = new Values(Math.max(1, groups()));
        for (int i = 0; i < items.size(); i++) {
            items.setObject(i, group(groups() == 0 ? 0 : i + 1));
        }
        return ArrayValue.of(Types.TEXT, items);
    }

    void appendReplacement(byte[] replacement, ByteSink out) {
        for (int at = 0; at < replacement.length; at++) {
            int next = replacement[at] == '\\' && at + 1 < replacement.length ? replacement[at + 1] : 0;
            if (next == '&' || (next >= '1' && next <= '9')) {
                int group = next == '&' ? 0 : next - '0';
                if (has(group)) {
                    out.put(text, bounds[2 * group], bounds[2 * group + 1] - bounds[2 * group]);
                }
                at++;
            } else {
                out.put(replacement[at]);
                at += next == '\\' ? 1 : 0;
            }
        }
    }
}
