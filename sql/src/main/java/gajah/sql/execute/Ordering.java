package gajah.sql.execute;

import gajah.sql.evaluate.Bindings;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.spill.Sorter;
import gajah.sql.table.IndexKeys;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the bytes by which rows sort. */
final class Ordering {
    private final @Nullable Program program;
    private final int[] slots;
    private final Type[] types;
    final SortKey[] keys;

    /** {@code computed} gives the slots of keys that are in the frame already. */
    Ordering(Compiler compiler, List<SortKey> keys, Bindings computed) {
        this.keys = keys.toArray(new SortKey[0]);
        slots = new int[keys.size()];
        types = new Type[slots.length];
        ProgramBuilder builder = compiler.builder();
        for (int i = 0; i < slots.length; i++) {
            Expr key = keys.get(i).expr();
            int known = computed.slotOf(key);
            slots[i] = known >= 0 ? known : builder.compute(key);
            types[i] = key.type();
        }
        Program built = builder.build();
        program = built.isEmpty() ? null : built;
    }

    /** Null if there is no team to join, or the first key has no abbreviation. */
    @Nullable
    Frontier newFrontier(@Nullable List<Frontier> team) {
        Abbreviation abbreviation = slots.length == 0 ? null : Abbreviation.of(types[0]);
        return abbreviation == null || team == null
                ? null
                : new Frontier(new Sieve.Range(slots[0], abbreviation, true), keys[0].descending(), team);
    }

    /** Returns false, leaving the key unfinished, as soon as the sorter would turn the row away. */
    boolean makeKey(Frame frame, @Nullable Sorter sorter, ByteSink out) {
        compute(frame);
        return encode(frame, sorter, out);
    }

    void compute(Frame frame) {
        if (program != null) {
            program.run(frame);
        }
    }

    /** As {@link #makeKey}, for keys that are computed already. */
    boolean encode(Frame frame, @Nullable Sorter sorter, ByteSink out) {
        out.clear();
        for (int i = 0; i < keys.length; i++) {
            IndexKeys.append(types[i], keys[i].descending(), keys[i].nullsFirst(), frame, slots[i], out);
            if (sorter != null && sorter.rejects(out)) {
                return false;
            }
        }
        return true;
    }
}
