package gajah.sql.system;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code pg_depend}. As in PostgreSQL, nothing is recorded as depending on a built-in object. */
public final class Dependencies {
    static final char NORMAL = 'n';
    private static final char AUTOMATIC = 'a';
    private static final char INTERNAL = 'i';
    private static final char EXTENSION = 'e';

    /** A partition's copy of something depends first on its original, and then on the partition. */
    private static final char ORIGINAL = 'P';

    private static final char PARTITION = 'S';

    record Dependency(ObjectAddress dependent, ObjectAddress referenced, char kind) {}

    private final Context context;
    private final Set<Dependency> found = new LinkedHashSet<>();

    private Dependencies(Context context) {
        this.context = context;
    }

    @SystemView("pg_depend(classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, refobjsubid int4,"
            + " deptype char) #2608")
    public static RowSource dependencies(Context context) {
        return ViewRows.cached(context, "pg_depend", rows -> {
            for (Dependency each : new Dependencies(context).all()) {
                ObjectAddress from = each.dependent();
                ObjectAddress to = each.referenced();
                rows.add(
                        from.catalogOid(),
                        Integer.toUnsignedLong(from.oid()),
                        from.column(),
                        to.catalogOid(),
                        to.oid(),
                        to.column(),
                        each.kind());
            }
        });
    }

    static Set<Dependency> of(Context context) {
        return new Dependencies(context).all();
    }

    private Set<Dependency> all() {
        add(
                new ObjectAddress(CatalogOids.LANGUAGE, RoutineViews.PLPGSQL_OID),
                new ObjectAddress(CatalogOids.EXTENSION, RoutineViews.PLPGSQL_EXTENSION_OID),
                EXTENSION);
        for (CatalogObject object : context.catalog().all(CatalogObject.class)) {
            addObject(object);
        }
        for (AuxiliaryViews.Listed each : AuxiliaryViews.members(context)) {
            Auxiliary holder = each.holder();
            char kind = holder instanceof Auxiliary.OperatorClass ? INTERNAL : AUTOMATIC;
            add(each.address(), new ObjectAddress(CatalogOids.ofObject(holder), holder.oid()), kind);
            addReferences(each.address(), List.of(each.member().objectOid()));
        }
        ConstraintEntry.all(context).values().forEach(this::addConstraint);
        TriggerEntry.all(context).values().forEach(entry -> addTrigger(entry.relation(), entry.trigger()));
        return found;
    }

    private void addObject(CatalogObject object) {
        switch (object) {
            case Tabular relation -> {
                if (relation.schemaOid() != Schema.PG_CATALOG_OID) {
                    addRelation(relation);
                }
            }
            case Sequence sequence -> addSequence(sequence);
            case UserType defined -> addType(defined);
            case InstalledExtension extension -> addExtension(extension);
            case UserRoutine routine -> addRoutine(routine);
            case RewriteRule rule -> addOnTable(CatalogOids.REWRITE, rule.oid(), rule.tableOid(), List.of(rule.body()));
            case Policy policy -> addOnTable(CatalogOids.POLICY, policy.oid(), policy.tableOid(), policy.conditions());
            case PublicationMember member -> addMember(member);
            case Auxiliary.ExtendedStatistics statistics -> addStatistics(statistics);
            case DefaultPrivileges defaults
            when defaults.schemaOid() != 0 ->
                add(
                        new ObjectAddress(CatalogOids.DEFAULT_ACL, defaults.oid()),
                        new ObjectAddress(CatalogOids.NAMESPACE, defaults.schemaOid()),
                        AUTOMATIC);
            default -> {
                if (!(object instanceof Publication) && CatalogOids.ofObject(object) != 0) {
                    addReferences(new ObjectAddress(CatalogOids.ofObject(object), object.oid()), object.references());
                }
            }
        }
    }

    private void addOnTable(int catalogOid, int oid, int tableOid, List<StoredQuery> queries) {
        ObjectAddress self = new ObjectAddress(catalogOid, oid);
        add(self, ObjectAddress.relation(tableOid), AUTOMATIC);
        queries.forEach(query -> addQuery(self, query));
    }

    private void addExtension(InstalledExtension extension) {
        ObjectAddress self = new ObjectAddress(CatalogOids.EXTENSION, extension.oid());
        addReferences(self, List.of(extension.schemaOid()));
        for (int member : extension.memberOids()) {
            add(new ObjectAddress(CatalogOids.of(context, member), member), self, EXTENSION);
        }
    }

    private void addRoutine(UserRoutine routine) {
        ObjectAddress self = new ObjectAddress(CatalogOids.PROC, routine.oid());
        addReferences(self, routine.references());
        addOwner(self, routine);
        if (routine.language().equals("plpgsql")) {
            add(self, new ObjectAddress(CatalogOids.LANGUAGE, RoutineViews.PLPGSQL_OID), NORMAL);
        }
    }

    private void addStatistics(Auxiliary.ExtendedStatistics statistics) {
        ObjectAddress self = new ObjectAddress(CatalogOids.STATISTIC_EXT, statistics.oid());
        addReferences(self, List.of(statistics.schemaOid()));
        addColumns(self, statistics.tableOid(), statistics.columns(), AUTOMATIC);
        statistics.expressions().forEach(each -> addExpression(self, each, statistics.tableOid(), AUTOMATIC));
    }

    private void addRelation(Tabular relation) {
        ObjectAddress self = ObjectAddress.relation(relation.oid());
        addReferences(self, List.of(relation.schemaOid()));
        add(addArray(relation.rowType()), self, INTERNAL);
        addColumnTypes(relation.oid(), relation.rowType());
        for (int position = 0; position < relation.columns().size(); position++) {
            Column column = relation.columns().get(position);
            if (RelationViews.hasDefault(column)) {
                ObjectAddress value =
                        new ObjectAddress(CatalogOids.ATTRDEF, (int) RelationViews.defaultOid(relation, position));
                add(value, ObjectAddress.column(relation.oid(), position), column.isGenerated() ? INTERNAL : AUTOMATIC);
                addExpression(value, column.defaultValue(), relation.oid(), NORMAL);
            }
        }
        StoredQuery query = relation.query();
        if (query != null) {
            ObjectAddress rule = new ObjectAddress(CatalogOids.REWRITE, relation.oid());
            add(rule, self, INTERNAL);
            addQuery(rule, query);
        }
        if (relation instanceof Table table) {
            table.indexes().forEach(index -> addIndex(table, index));
            for (int parentOid : table.lineage().parentOids()) {
                add(self, ObjectAddress.relation(parentOid), table.partitionBound() == null ? NORMAL : AUTOMATIC);
            }
            if (table.partitionKey() instanceof PartitionKey key) {
                key.keys().forEach(part -> addPartitionKey(table, part));
            }
        }
    }

    private void addMember(PublicationMember member) {
        int subjectOid = member.subjectOid();
        ObjectAddress subject = new ObjectAddress(CatalogOids.of(context, subjectOid), subjectOid);
        ObjectAddress self = new ObjectAddress(
                subject.catalogOid() == CatalogOids.CLASS
                        ? CatalogOids.PUBLICATION_REL
                        : CatalogOids.PUBLICATION_NAMESPACE,
                member.oid());
        add(self, new ObjectAddress(CatalogOids.PUBLICATION, member.publicationOid()), AUTOMATIC);
        add(self, subject, AUTOMATIC);
        member.columns().forEach(position -> add(self, ObjectAddress.column(subjectOid, position), NORMAL));
        addExpression(self, member.filter(), subjectOid, NORMAL);
    }

    private void addQuery(ObjectAddress dependent, StoredQuery query) {
        List<Integer> wholes = new ArrayList<>(query.references());
        for (StoredQuery.ColumnUse use : query.columns()) {
            add(dependent, ObjectAddress.column(use.relationOid(), use.position()), NORMAL);
            wholes.remove(Integer.valueOf(use.relationOid()));
        }
        // A query names a primary key's index when it groups by that key alone.
        wholes.replaceAll(oid -> context.catalog().relation(oid) instanceof TableIndex key
                        && key.index().purpose() == Index.Purpose.PRIMARY_KEY
                ? key.index().constraintOid()
                : oid);
        addReferences(dependent, wholes);
    }

    private void addPartitionKey(Table table, Index.Key key) {
        ObjectAddress whole = ObjectAddress.relation(table.oid());
        StoredExpression expression = key.expression();
        for (int position : expression == null ? List.of(key.column()) : expression.columns()) {
            add(ObjectAddress.column(table.oid(), position), whole, INTERNAL);
        }
        addReferences(whole, expression == null ? List.of() : expression.references());
    }

    private void addCopy(ObjectAddress copy, int originalOid, int partitionOid) {
        if (originalOid != 0) {
            add(copy, new ObjectAddress(copy.catalogOid(), originalOid), ORIGINAL);
            add(copy, ObjectAddress.relation(partitionOid), PARTITION);
        }
    }

    private void addOwner(ObjectAddress part, CatalogObject object) {
        if (UserType.ownerOf(object) != 0) {
            ObjectAddress owner = new ObjectAddress(CatalogOids.TYPE, UserType.ownerOf(object));
            found.remove(new Dependency(part, owner, NORMAL));
            add(part, owner, INTERNAL);
        }
    }

    private void addIndex(Table table, Index index) {
        ObjectAddress self = ObjectAddress.relation(index.oid());
        if (index.purpose() == Index.Purpose.INDEX) {
            addColumns(self, table.oid(), plainColumns(index), AUTOMATIC);
        } else {
            add(self, new ObjectAddress(CatalogOids.CONSTRAINT, index.constraintOid()), INTERNAL);
        }
        addCopy(self, PartitionViews.originOf(table, index.oid()), table.oid());
        index.keys()
                .forEach(key -> addReferences(self, List.of(UserCollation.userOid(key.type(table)), key.classOid())));
        index.expressions().forEach(expression -> addExpression(self, expression, table.oid(), AUTOMATIC));
    }

    private static List<Integer> plainColumns(Index index) {
        return Stream.concat(
                        index.keys().stream().map(Index.Key::column).filter(position -> position >= 0),
                        index.included().stream())
                .toList();
    }

    private void addSequence(Sequence sequence) {
        ObjectAddress self = ObjectAddress.relation(sequence.oid());
        addReferences(self, List.of(sequence.schemaOid()));
        Table owner = context.catalog().table(sequence.ownerTableOid());
        if (owner != null) {
            add(
                    self,
                    ObjectAddress.column(owner.oid(), sequence.ownerColumn()),
                    owner.columns().get(sequence.ownerColumn()).isIdentity() ? INTERNAL : AUTOMATIC);
        }
    }

    private void addType(UserType defined) {
        ObjectAddress self = addArray(defined.type());
        addReferences(self, List.of(defined.schemaOid()));
        addReferences(
                self,
                defined.type() instanceof DomainType domain
                        ? List.of(domain.underlying().oid(), UserCollation.userOid(domain.underlying()))
                        : defined.foundations());
        addOwner(self, defined);
        if (defined.type() instanceof DomainType) {
            addExpression(self, defined.rules().defaultValue(), 0, NORMAL);
        } else if (defined.type() instanceof CompositeType row) {
            add(ObjectAddress.relation(defined.relationOid()), self, INTERNAL);
            addColumnTypes(defined.relationOid(), row);
        }
    }

    /** Returns the element type's address. */
    private ObjectAddress addArray(Type element) {
        ObjectAddress address = new ObjectAddress(CatalogOids.TYPE, element.oid());
        add(new ObjectAddress(CatalogOids.TYPE, Types.arrayOf(element).oid()), address, INTERNAL);
        return address;
    }

    private void addColumnTypes(int relationOid, CompositeType row) {
        for (int position = 0; position < row.attributes().size(); position++) {
            Type type = row.attributes().get(position).type();
            addReferences(
                    ObjectAddress.column(relationOid, position), List.of(type.oid(), UserCollation.userOid(type)));
        }
    }

    private void addConstraint(ConstraintEntry entry) {
        ObjectAddress self = new ObjectAddress(CatalogOids.CONSTRAINT, entry.oid());
        int holderOid = entry.holder().oid();
        if (entry.holder() instanceof UserType) {
            add(self, new ObjectAddress(CatalogOids.TYPE, holderOid), AUTOMATIC);
        } else {
            addColumns(
                    self,
                    holderOid,
                    entry.source() instanceof Index index ? plainColumns(index) : entry.columns(),
                    AUTOMATIC);
        }
        addCopy(self, entry.parentOid(), holderOid);
        if (entry.source() instanceof Table.Check check) {
            addExpression(self, check.condition(), holderOid, NORMAL);
        } else if (entry.source() instanceof ForeignKey key) {
            addColumns(self, key.referencedTableOid(), key.referencedColumns(), NORMAL);
            add(self, ObjectAddress.relation(key.indexOid()), NORMAL);
        } else if (entry.source() instanceof Trigger trigger) {
            add(self, new ObjectAddress(CatalogOids.TRIGGER, trigger.oid()), INTERNAL);
        }
    }

    private void addTrigger(Tabular relation, Trigger trigger) {
        ObjectAddress self = new ObjectAddress(CatalogOids.TRIGGER, trigger.oid());
        add(self, ObjectAddress.relation(relation.oid()), AUTOMATIC);
        addReferences(self, List.of(trigger.routineOid()));
        addCopy(
                self,
                relation instanceof Table table ? PartitionViews.originOf(table, trigger.oid()) : 0,
                relation.oid());
        trigger.updateColumns().forEach(position -> add(self, ObjectAddress.column(relation.oid(), position), NORMAL));
        addExpression(self, trigger.when(), relation.oid(), NORMAL);
    }

    /** With no columns, it depends on the whole table. */
    private void addColumns(ObjectAddress dependent, int tableOid, List<Integer> positions, char kind) {
        if (positions.isEmpty()) {
            add(dependent, ObjectAddress.relation(tableOid), kind);
        }
        positions.forEach(position -> add(dependent, ObjectAddress.column(tableOid, position), kind));
    }

    private void addExpression(
            ObjectAddress dependent, @Nullable StoredExpression expression, int tableOid, char kindForColumns) {
        if (expression != null) {
            expression
                    .columns()
                    .forEach(position -> add(dependent, ObjectAddress.column(tableOid, position), kindForColumns));
            addReferences(dependent, expression.references());
        }
    }

    private void addReferences(ObjectAddress dependent, List<Integer> oids) {
        for (int oid : oids) {
            int catalogOid =
                    oid >= Catalog.FIRST_USER_OID || oid == Schema.PUBLIC_OID ? CatalogOids.of(context, oid) : 0;
            if (catalogOid != 0) {
                add(dependent, new ObjectAddress(catalogOid, oid), NORMAL);
            }
        }
    }

    private void add(ObjectAddress dependent, ObjectAddress referenced, char kind) {
        found.add(new Dependency(dependent, referenced, kind));
    }
}
