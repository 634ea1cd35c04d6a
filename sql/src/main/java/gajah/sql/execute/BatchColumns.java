package gajah.sql.execute;

import gajah.sql.evaluate.BatchStage;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions that are computed over batches, and the slots that name their vectors. */
final class BatchColumns {
    final int[] slots;
    final List<Type> types;
    private final BatchStage program;

    BatchColumns(BatchStage program, int[] slots, List<Type> types) {
        this.program = program;
        this.slots = slots;
        this.types = types;
    }

    /** The opened input's batches with these columns; null if it has none to give. */
    @Nullable
    Batches over(Frame frame, Operator input) {
        Batches source = input.batches();
        return source == null ? null : program.over(frame, source);
    }
}
