package gajah.sql.command.common;

import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.SequenceValues;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Drops objects, or pieces of them, along with what depends on them. */
public final class Removal {
    /** PostgreSQL lists no more than this many dependents. */
    private static final int MAX_LISTED = 100;

    private final Context context;
    private final Names names;
    private final Set<Part> doomed = new LinkedHashSet<>();

    /** What goes only with CASCADE, and what it depends on. */
    private final Map<Part, String> causes = new LinkedHashMap<>();

    /** The tables that lose a foreign key which points to them. */
    private final Set<Integer> released = new LinkedHashSet<>();

    private Removal(Context context, List<Part> targets) {
        this.context = context;
        names = new Names(context);
        doomed.addAll(targets);
        for (Part target : List.copyOf(doomed)) {
            findDependents(target);
        }
    }

    /** The OIDs are those of objects or indexes that the caller has locked exclusively. */
    public static void drop(Context context, List<Integer> oids, boolean cascade) {
        List<Part> targets = parts(context, oids);
        for (Part target : targets) {
            context.access()
                    .requireMayDrop(Objects.requireNonNull(context.catalog().object(target.holderOid())));
        }
        dropParts(context, targets, cascade);
    }

    /** The caller has locked the parts' holders exclusively. */
    public static void dropParts(Context context, List<Part> targets, boolean cascade) {
        String subject = targets.size() == 1 ? ObjectDescriptions.describe(context, targets.getFirst()) : null;
        targets.forEach(target -> Attachments.requireNotMember(context, target.holderOid()));
        targets.forEach(target -> Attachments.requireNotImplied(context, target.holderOid()));
        Removal removal = new Removal(context, targets);
        removal.report(subject, cascade);
        removal.removeAll(subject, cascade);
    }

    /** As with CASCADE, but with no notice. */
    public static void dropQuietly(Context context, List<Integer> oids) {
        new Removal(context, parts(context, oids)).removeAll(null, true);
    }

    private static List<Part> parts(Context context, List<Integer> oids) {
        return oids.stream().map(oid -> Part.of(context.catalog(), oid)).toList();
    }

    private CatalogObject holder(Part part) {
        return Objects.requireNonNull(context.catalog().object(part.holderOid()));
    }

    /** A null cause means that the part goes without being asked about. */
    private void add(Part part, @Nullable String cause) {
        if (cause == null) {
            causes.remove(part);
        }
        if (doomed.add(part)) {
            if (cause != null) {
                causes.put(part, cause);
            }
            findDependents(part);
        }
    }

    private void findDependents(Part part) {
        context.checkInterrupt();
        CatalogObject holder = holder(part);
        if (holder instanceof Policy || holder instanceof RewriteRule) {
            names.lock(((AccessObject) holder).group(), LockMode.ACCESS_EXCLUSIVE);
        }
        if (holder instanceof Table table && part.kind() != Part.Kind.COLUMN && part.kind() != Part.Kind.DEFAULT) {
            findCopies(table, part);
        }
        switch (part.kind()) {
            case OBJECT -> findDependentsOfObject(holder);
            case COLUMN -> {
                if (holder instanceof Table table) {
                    findDependentsOfColumn(table, part);
                }
                findViewsReading(holder, part);
            }
            case INDEX -> {
                for (ForeignKey key : ((Table) holder).inboundKeys()) {
                    if (key.indexOid() == part.id()) {
                        addKey(key, ObjectDescriptions.describe(context, part.id()));
                    }
                }
                findReferrers(part.id());
            }
            case FOREIGN_KEY -> lockReferencedTables((Table) holder, key -> key.oid() == part.id());
            case DEFAULT, CHECK, TRIGGER -> {}
        }
    }

    private void findCopies(Table table, Part part) {
        for (Table partition : context.catalog().partitions(table)) {
            int copyOid = partition.partitioning().copyOf(part.id());
            if (copyOid != 0 && names.lock(partition.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                add(new Part(partition.oid(), part.kind(), copyOid), null);
            }
        }
    }

    private void findDependentsOfObject(CatalogObject object) {
        if (object instanceof InstalledExtension extension) {
            for (int member : extension.memberOids()) {
                names.lock(member, LockMode.ACCESS_EXCLUSIVE);
                add(Part.object(member), null);
            }
        }
        if (object instanceof Tabular relation) {
            findReferrers(relation.rowType().oid());
        }
        if (object instanceof Table table) {
            lockReferencedTables(table, key -> true);
            for (Referral referral : table.referrals()) {
                if (referral.declared(context.catalog()) instanceof ForeignKey key) {
                    addKey(key, ObjectDescriptions.describe(context, table.oid()));
                }
            }
            if (table.partitionBound() != null) {
                names.lock(table.lineage().parentOids().getFirst(), LockMode.ACCESS_EXCLUSIVE);
            }
            for (Index index : table.indexes()) {
                findReferrers(index.oid());
            }
        }
        findReferrers(object.oid());
    }

    /** Their running statements may be about to look at the key. */
    private void lockReferencedTables(Table table, Predicate<ForeignKey> dropped) {
        for (ForeignKey key : table.foreignKeys()) {
            if (dropped.test(key)) {
                names.lock(key.referencedTableOid(), LockMode.ACCESS_EXCLUSIVE);
                if (!table.partitioning().origins().containsKey(key.oid())) {
                    released.add(key.referencedTableOid());
                }
            }
        }
    }

    private void findReferrers(int oid) {
        for (CatalogObject listed : context.catalog().dependents(oid)) {
            if (!names.lock(listed.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                continue;
            }
            // It may have changed while we waited for its lock.
            CatalogObject dependent = holder(Part.object(listed.oid()));
            boolean owned = dependent instanceof Comment
                    || Attachments.isPartOf(dependent, oid)
                    || dependent instanceof PublicationMember
                    || (dependent instanceof AccessObject rule && rule.belongsTo(oid))
                    || Attachments.isImplied(context.catalog(), dependent)
                    || (dependent instanceof Sequence sequence && sequence.ownerTableOid() == oid)
                    || (dependent instanceof Table table
                            && table.partitionBound() != null
                            && table.lineage().parentOids().contains(oid));
            for (Part part : Part.referringTo(oid, dependent)) {
                add(part, owned ? null : ObjectDescriptions.describe(context, oid));
            }
        }
    }

    private void findDependentsOfColumn(Table table, Part column) {
        int position = column.id();
        String cause = ObjectDescriptions.describe(context, column);
        if (table.partitionKey() != null && table.partitionKey().usesColumn(position)) {
            add(Part.object(table.oid()), causes.remove(column));
        }
        for (Index index : table.indexes()) {
            if (index.covers(position) || index.included().contains(position)) {
                add(new Part(table.oid(), Part.Kind.INDEX, index.oid()), null);
            }
        }
        for (Table.Check check : table.checks()) {
            if (check.condition().columns().contains(position)) {
                add(new Part(table.oid(), Part.Kind.CHECK, check.oid()), null);
            }
        }
        for (ForeignKey key : table.foreignKeys()) {
            if (key.columns().contains(position)) {
                addKey(key, null);
            }
        }
        for (ForeignKey key : table.inboundKeys()) {
            if (key.referencedColumns().contains(position)) {
                causes.computeIfPresent(
                        new Part(key.tableOid(), Part.Kind.FOREIGN_KEY, key.oid()), (part, index) -> cause);
            }
        }
        for (int other = 0; other < table.columns().size(); other++) {
            StoredExpression value = table.columns().get(other).defaultValue();
            if (value != null && value.columns().contains(position)) {
                add(new Part(table.oid(), Part.Kind.COLUMN, other), cause);
            }
        }
        for (Trigger trigger : table.triggers()) {
            if (trigger.usesColumn(position)) {
                add(new Part(table.oid(), Part.Kind.TRIGGER, trigger.oid()), cause);
            }
        }
        findObjectsOnColumn(table, position, cause);
    }

    /** Those that are no part of the table, and so need locks of their own. */
    private void findObjectsOnColumn(Table table, int position, String cause) {
        for (PublicationMember member : PublicationMember.of(context.catalog(), table)) {
            if (member.usesColumn(position) && names.lock(member.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                add(Part.object(member.oid()), cause);
            }
        }
        for (Auxiliary.ExtendedStatistics statistics : Attachments.statisticsOf(context, table)) {
            if (statistics.usesColumn(position) && names.lock(statistics.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                add(Part.object(statistics.oid()), null);
            }
        }
        for (Sequence sequence : Attachments.lockSequencesOf(context, table)) {
            if (sequence.ownerColumn() == position) {
                add(Part.object(sequence.oid()), null);
            }
        }
    }

    private void findViewsReading(CatalogObject holder, Part column) {
        for (Policy policy : Attachments.policiesReading(context, holder.oid(), column.id())) {
            add(Part.object(policy.oid()), ObjectDescriptions.describe(context, column));
        }
        List<CatalogObject> readers = new ArrayList<>(viewsReading(context, holder.oid(), column.id()));
        readers.addAll(StandardBodies.using(context, holder.oid(), column.id()));
        readers.addAll(RewriteRule.reading(context.catalog(), holder.oid(), column.id()));
        for (CatalogObject view : readers) {
            if (names.lock(view.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                add(Part.object(view.oid()), ObjectDescriptions.describe(context, column));
            }
        }
    }

    public static List<Tabular> viewsReading(Context context, int relationOid, int position) {
        List<Tabular> views = new ArrayList<>();
        StoredQuery.ColumnUse use = new StoredQuery.ColumnUse(relationOid, position);
        for (CatalogObject dependent : context.catalog().dependents(relationOid)) {
            if (dependent instanceof Tabular view
                    && view.query() instanceof StoredQuery query
                    && query.columns().contains(use)) {
                views.add(view);
            }
        }
        return views;
    }

    private void addKey(ForeignKey key, @Nullable String cause) {
        if (names.lock(key.tableOid(), LockMode.ACCESS_EXCLUSIVE)
                && holder(Part.object(key.tableOid())) instanceof Table table
                && table.foreignKeys().stream().anyMatch(other -> other.oid() == key.oid())) {
            add(new Part(key.tableOid(), Part.Kind.FOREIGN_KEY, key.oid()), cause);
        }
    }

    /** Whether the part goes anyway, inside something larger. */
    private boolean isInsideDoomed(Part part) {
        return (part.kind() != Part.Kind.OBJECT && doomed.contains(Part.object(part.holderOid())))
                || (part.kind() == Part.Kind.DEFAULT
                        && doomed.contains(new Part(part.holderOid(), Part.Kind.COLUMN, part.id())));
    }

    /** The subject describes what was to be dropped, if that is one thing. */
    private void report(@Nullable String subject, boolean cascade) {
        List<Part> casualties =
                causes.keySet().stream().filter(part -> !isInsideDoomed(part)).toList();
        if (casualties.isEmpty()) {
            return;
        }
        StringJoiner lines = new StringJoiner("\n");
        for (Part casualty : casualties.subList(0, Math.min(MAX_LISTED, casualties.size()))) {
            String description = ObjectDescriptions.describe(context, casualty);
            lines.add(
                    cascade ? "drop cascades to " + description : description + " depends on " + causes.get(casualty));
        }
        if (casualties.size() > MAX_LISTED) {
            lines.add("and " + (casualties.size() - MAX_LISTED) + " other objects");
        }
        if (!cascade) {
            String message = subject != null
                    ? "cannot drop " + subject + " because other objects depend on it"
                    : "cannot drop desired object(s) because other objects depend on them";
            throw new DatabaseException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, message)
                    .detail(lines.toString())
                    .hint("Use DROP ... CASCADE to drop the dependent objects too.");
        }
        context.notice(
                Context.Severity.NOTICE,
                casualties.size() == 1
                        ? Errors.notice(lines.toString())
                        : Errors.notice("drop cascades to " + casualties.size() + " other objects")
                                .detail(lines.toString()));
    }

    private void removeAll(@Nullable String subject, boolean cascade) {
        Map<Integer, String> reshaped = new LinkedHashMap<>();
        for (Part part : doomed) {
            if (part.kind() == Part.Kind.COLUMN && !isInsideDoomed(part)) {
                reshaped.putIfAbsent(part.holderOid(), ObjectDescriptions.describe(context, part));
            }
        }
        removeDoomed();
        released.forEach(new Referrals(context)::spread);
        reshaped.forEach((oid, cause) -> {
            Removal next = new Removal(context, List.of());
            for (Part part : Breakage.find(context, oid)) {
                if (names.lock(part.holderOid(), LockMode.ACCESS_EXCLUSIVE)) {
                    next.add(part, cause);
                }
            }
            next.report(subject, cascade);
            next.removeAll(subject, cascade);
        });
    }

    private void removeDoomed() {
        List<Part> parts = List.copyOf(doomed).reversed();
        for (Part part : parts) {
            if (part.kind() != Part.Kind.OBJECT && !isInsideDoomed(part)) {
                removePiece(part);
            }
        }
        for (Part part : parts) {
            if (part.kind() == Part.Kind.OBJECT) {
                remove(holder(part));
            }
        }
    }

    private void removePiece(Part part) {
        CatalogObject holder = holder(part);
        if (holder instanceof Table table && part.kind() == Part.Kind.INDEX) {
            Index index = Objects.requireNonNull(table.index(part.id()));
            names.requireNotInUse(new TableIndex(table, index), "DROP INDEX");
            context.instance().storage().dropAtCommit(context.transaction(), index.fileId());
        } else if (holder instanceof Table table && part.kind() == Part.Kind.COLUMN) {
            names.requireNotInUse(table, "ALTER TABLE");
        }
        context.sessionCatalog().put(part.removeFrom(holder));
        Comments.removeOrphans(context, holder.oid());
    }

    private void remove(CatalogObject object) {
        SessionCatalog catalog = context.sessionCatalog();
        if (object instanceof Relation relation) {
            names.requireNotInUse(
                    relation, "DROP " + ObjectDescriptions.kindOf(relation).toUpperCase(Locale.ROOT));
        }

        release(context, object);
        catalog.remove(object.oid());
    }

    /** Frees, at commit, what the object has outside of the catalog. */
    public static void release(Context context, CatalogObject object) {
        if (object instanceof Table table) {
            TableFiles.dropAtCommit(context, table);
        } else if (object instanceof Sequence sequence) {
            SequenceValues values =
                    context.instance().service(CatalogStore.class).sequences();
            context.transaction().onOutcome(true, () -> values.forget(sequence.valueId()));
        }
    }
}
