package gajah.storage.serializable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The footprints on one table. */
final class TableUsers {
    final long key;
    final List<Footprint> open = new ArrayList<>();

    /** In the order of their commits. */
    final ArrayDeque<Footprint> committed = new ArrayDeque<>();

    /** Stands for older committed ones, as if one transaction had read or written the whole table. */
    @Nullable
    Footprint summary;

    TableUsers(long key) {
        this.key = key;
    }

    void addOpen(Footprint footprint) {
        footprint.place = open.size();
        open.add(footprint);
    }

    void removeOpen(Footprint footprint) {
        Footprint last = open.removeLast();
        if (last != footprint) {
            last.place = footprint.place;
            open.set(last.place, last);
        }
    }

    boolean isUnused() {
        return open.isEmpty() && committed.isEmpty() && summary == null;
    }
}
