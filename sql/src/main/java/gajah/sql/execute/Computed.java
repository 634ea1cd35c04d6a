package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.table.IndexKeys;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions that are evaluated together, and the slots that then hold their values. */
final class Computed {
    final int[] slots;
    private final Type[] types;
    private final @Nullable Program program;

    Computed(@Nullable Program program, int[] slots, List<Type> types) {
        this.program = program == null || program.isEmpty() ? null : program;
        this.slots = slots;
        this.types = types.toArray(new Type[0]);
    }

    static Computed of(ProgramBuilder builder, List<? extends Expr> expressions) {
        int[] results = new int[expressions.size()];
        Arrays.setAll(results, i -> builder.compute(expressions.get(i)));
        return new Computed(builder.build(), results, Compiler.types(expressions));
    }

    /** The same program, with its results listed in another order. */
    Computed reading(int[] results, List<Type> resultTypes) {
        return new Computed(program, results, resultTypes);
    }

    boolean anyNull(Frame frame) {
        for (int slot : slots) {
            if (frame.nulls[slot]) {
                return true;
            }
        }
        return false;
    }

    void run(Frame frame) {
        if (program != null) {
            program.run(frame);
        }
    }

    List<Type> types() {
        return List.of(types);
    }

    /** Evaluates, and makes a key in which NULL equals NULL. */
    void groupKey(Frame frame, ByteSink key) {
        run(frame);
        key.clear();
        for (int i = 0; i < slots.length; i++) {
            IndexKeys.append(types[i], false, false, frame, slots[i], key);
        }
    }

    /** Evaluates, and makes a key that is empty exactly if a value is NULL, and so can equal nothing. */
    boolean joinKey(Frame frame, ByteSink key) {
        run(frame);
        key.clear();
        for (int i = 0; i < slots.length; i++) {
            if (frame.nulls[slots[i]]) {
                key.clear();
                return false;
            }
            types[i].appendKey(frame, slots[i], key);
        }
        if (slots.length == 0) {
            key.put(0);
        }
        return true;
    }

    static boolean sameKey(ByteSink left, ByteSink right) {
        return Arrays.equals(left.array(), 0, left.length(), right.array(), 0, right.length());
    }

    static void copyKey(ByteSink from, ByteSink to) {
        to.clear();
        to.put(from.array(), 0, from.length());
    }

    Type firstType() {
        return types[0];
    }
}
