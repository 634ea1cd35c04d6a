package gajah.sql.spill;

import gajah.sql.context.Context;
import gajah.sql.usage.Counts;
import gajah.storage.file.FileSystem;
import gajah.storage.lock.Waiter;
import java.util.function.LongSupplier;

/**
 * What a structure that may spill needs from its session.
 *
 * @param counts where the temporary files and their bytes are counted
 * @param limitBytes the most that one structure may hold; asked when it grows, so a reused one follows the setting
 */
public record Workspace(FileSystem files, MemoryBudget budget, Waiter waiter, Counts counts, LongSupplier limitBytes) {
    /** Limited by {@code work_mem}. */
    public static Workspace of(Context context) {
        return of(context, () -> context.settings().workMemBytes());
    }

    public static Workspace of(Context context, LongSupplier limitBytes) {
        return new Workspace(
                context.instance().storage().files(),
                context.instance().service(MemoryBudget.class),
                context.transaction().waiter(),
                context.tally().database(),
                limitBytes);
    }

    /** The same, with a multiple of the limit. */
    public Workspace scaled(double factor) {
        return new Workspace(files, budget, waiter, counts, () -> (long) (limitBytes.getAsLong() * factor));
    }
}
