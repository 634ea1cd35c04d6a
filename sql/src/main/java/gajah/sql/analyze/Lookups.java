package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.context.Context;
import gajah.sql.setting.SearchPath;
import gajah.sql.setting.Setting;
import gajah.sql.type.time.Formats;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers that the catalog gave to one analysis. Thread-safe. */
public final class Lookups {
    /** A question that can be put to another catalog. */
    record Lookup(Question question, @Nullable Object answer) {}

    interface Question {
        @Nullable
        Object ask(Catalog catalog, int[] searchPath);
    }

    private record Verified(Catalog catalog, SearchPath searchPath) {}

    static final Lookup OUTLIVED = new Lookup((catalog, path) -> catalog, null);

    private final Lookup[] lookups;
    private final @Nullable Formats formats;

    /** Whether the session was a replica, if a rule depended on that. */
    private final @Nullable Boolean replica;

    private final Demands demands;
    private final boolean checksRights;

    /** The last state in which all the answers held, so that the usual check is two comparisons. */
    private volatile @Nullable Verified verified;

    /**
     * @param formats null unless a literal's value depended on them
     * @param checksRights whether {@link #isCurrent} also fails if a privilege is missing
     */
    Lookups(
            List<Lookup> lookups,
            @Nullable Formats formats,
            @Nullable Boolean replica,
            Demands demands,
            boolean checksRights) {
        this.replica = replica;
        this.demands = demands;
        this.checksRights = checksRights;
        this.lookups = lookups.toArray(new Lookup[0]);
        this.formats = formats;
    }

    /** Whether every name still denotes the same object for this session, and every literal the same value. */
    public boolean isCurrent(Context context) {
        if (formats != null && formats != context.formats() && !formats.equals(context.formats())) {
            return false;
        }
        if (replica != null && replica != isReplica(context)) {
            return false;
        }
        Catalog catalog = context.catalog();
        SearchPath schemas = context.settings().searchPath();
        Verified last = verified;
        if (last != null && last.catalog() == catalog && last.searchPath().equals(schemas)) {
            return true;
        }
        int[] searchPath = SearchPaths.resolve(catalog, schemas);
        for (Lookup lookup : lookups) {
            Object answer = lookup.question().ask(catalog, searchPath);
            // A list is made anew for each answer. Routines in one are equal only to themselves.
            if (answer != lookup.answer() && !(answer instanceof List<?> list && list.equals(lookup.answer()))) {
                return false;
            }
        }
        if (!demands.hasSamePolicies(context.access())) {
            return false;
        }
        if (checksRights) {
            authorize(context);
        }
        verified = new Verified(catalog, schemas);
        return true;
    }

    /**
     * Fails unless the session has the privileges that running this takes. That holds until the catalog or a setting
     * changes.
     */
    public void authorize(Context context) {
        demands.check(context.access());
    }

    /** For a stored expression, whose names were checked when it was defined: only EXECUTE is needed of its user. */
    public void authorizeCalls(Context context) {
        if (!context.access().isSuperuser()) {
            demands.checkCalls(context.access());
        }
    }

    /** Whether the analysis, which is never current, is meant to run once all the same. */
    public boolean servesOnce() {
        return Arrays.asList(lookups).contains(OUTLIVED);
    }

    static boolean isReplica(Context context) {
        return context.settings().text(Setting.SESSION_REPLICATION_ROLE).equals("replica");
    }
}
