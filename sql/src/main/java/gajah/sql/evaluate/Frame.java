package gajah.sql.evaluate;

import gajah.sql.context.Context;
import gajah.sql.type.Values;

/** The registers of one running plan or routine: its inputs, constants, intermediate values and results. */
public final class Frame extends Values {
    public final Context context;

    Frame(int size, Context context) {
        super(size);
        this.context = context;
    }

    public boolean anyNull(int[] slots) {
        for (int slot : slots) {
            if (nulls[slot]) {
                return true;
            }
        }
        return false;
    }
}
