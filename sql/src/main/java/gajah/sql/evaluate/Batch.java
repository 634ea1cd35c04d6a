package gajah.sql.evaluate;

import gajah.sql.type.ValueVector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as a vector for each slot. A batch has columns of its own, and for each row the number of a row in the
 * batch that it was made from, whose other columns are fetched only when somebody asks. Its maker fills it again and
 * again.
 */
public final class Batch {
    /** More than a page holds. */
    public static final int CAPACITY = 256;

    private static final class Fetched {
        final int slot;
        final ValueVector vector = new ValueVector(CAPACITY);
        long filling;

        Fetched(int slot) {
            this.slot = slot;
        }
    }

    /** For the maker to fill in, before it calls {@link #select}. */
    public final int[] sourceRows = new int[CAPACITY];

    private final int[] slots;
    private final ValueVector[] vectors;
    private final @Nullable Runnable filler;
    private long ownFilling;
    private Fetched[] fetched = {};
    private @Nullable Batch source;
    private boolean hasAllSourceRows;
    private int count;
    private long filling;

    /** The maker may replace the vectors in the array. */
    public Batch(int[] slots, ValueVector[] vectors) {
        this(slots, vectors, null);
    }

    /** The filler sets its own columns, when the first of them is asked for. */
    public Batch(int[] slots, ValueVector[] vectors, @Nullable Runnable filler) {
        this.slots = slots;
        this.vectors = vectors;
        this.filler = filler;
    }

    /** With no columns of its own. */
    public Batch() {
        this(new int[0], new ValueVector[0]);
    }

    public static ValueVector[] newVectors(int count) {
        ValueVector[] vectors = new ValueVector[count];
        for (int i = 0; i < count; i++) {
            vectors[i] = new ValueVector(CAPACITY);
        }
        return vectors;
    }

    /** Ends a filling with rows that come from no other batch, and so are NULL in all columns but its own. */
    public Batch originate(int rows) {
        return derive(null, rows, false);
    }

    /** Ends a filling in which no source row occurs twice, and their order is kept. */
    public Batch select(Batch from, int rows) {
        return derive(from, rows, rows == from.count);
    }

    /** Ends a filling with any source rows. */
    public Batch repeat(Batch from, int rows) {
        return derive(from, rows, false);
    }

    private Batch derive(@Nullable Batch from, int rows, boolean all) {
        if (source != from) {
            source = from;
        }
        count = rows;
        hasAllSourceRows = all;
        filling++;
        return this;
    }

    public int count() {
        return count;
    }

    /** Valid until the next filling. */
    public ValueVector vector(int slot) {
        for (int i = 0; i < slots.length; i++) {
            if (slots[i] == slot) {
                if (filler != null && ownFilling != filling) {
                    ownFilling = filling;
                    filler.run();
                }
                return vectors[i];
            }
        }
        if (hasAllSourceRows) {
            return Objects.requireNonNull(source).vector(slot);
        }
        Fetched column = fetched(slot);
        if (column.filling != filling) {
            column.filling = filling;
            if (source != null) {
                column.vector.gather(source.vector(slot), sourceRows, count);
            } else {
                column.vector.expect(true);
                Arrays.fill(column.vector.nulls, true);
            }
        }
        return column.vector;
    }

    /** Fills the array with the vectors of these slots, and returns it. */
    public ValueVector[] vectors(int[] wanted, ValueVector[] into) {
        for (int i = 0; i < wanted.length; i++) {
            into[i] = vector(wanted[i]);
        }
        return into;
    }

    private Fetched fetched(int slot) {
        for (Fetched column : fetched) {
            if (column.slot == slot) {
                return column;
            }
        }
        fetched = Arrays.copyOf(fetched, fetched.length + 1);
        fetched[fetched.length - 1] = new Fetched(slot);
        return fetched[fetched.length - 1];
    }
}
