package gajah.sql.catalog.format;

import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Lineage;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.Partitioning;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.ReplicationOrigin;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.Type;
import gajah.storage.bytes.ByteSink;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of catalogs and differences, which {@link CatalogReader} reads.
 *
 * <p>It starts with a version byte. A long has eight bytes, little-endian, and an int has seven bits in each of up to
 * five, the lowest first, with the top bit set in all but the last. A list has an int count; bytes and UTF-8 strings
 * have an int that is their length plus one, or 0 for null. An object or difference is a tag byte and then its
 * components in order. A type is its OID (an array of a user's type is its element's, negated; a 0 and a collation may
 * come first), and an enum constant its name, so that reordering code cannot change the format.
 */
public final class CatalogWriter {
    static final int VERSION = 1;

    static final byte PUT = 'P';
    static final byte REMOVE = 'R';
    static final byte ADD_INDEX = 'I';
    static final byte TRUNCATE = 'T';

    static final byte SCHEMA = 'n';
    static final byte TABLE = 't';
    static final byte VIEW = 'v';
    static final byte ENUM = 'e';
    static final byte DOMAIN = 'o';
    static final byte COMPOSITE = 'c';
    static final byte COMMENT = 'm';
    static final byte SEQUENCE = 's';
    static final byte ROUTINE = 'f';
    static final byte EXTENSION = 'X';
    static final byte OTHER_TYPE = 'Y';
    static final byte COLLATION = 'K';
    static final byte AUXILIARY = 'a';
    static final byte OPERATOR = 'O';
    static final byte CAST = 'C';
    static final byte PUBLICATION = 'p';
    static final byte PUBLICATION_MEMBER = '+';
    static final byte ORIGIN = '@';
    static final byte DATABASE = 'd';
    static final byte ROLE = 'r';
    static final byte ACCESS = '#';

    static final byte NO_BOUND = '-';
    static final byte DEFAULT_BOUND = 'D';
    static final byte LIST_BOUND = 'L';
    static final byte RANGE_BOUND = 'R';
    static final byte HASH_BOUND = 'H';

    private final ByteSink out = new ByteSink(1024).put(VERSION);

    public byte[] toByteArray() {
        return out.toByteArray();
    }

    CatalogWriter catalog(Catalog catalog) {
        return int32(catalog.databaseOid()).list(catalog.all(CatalogObject.class), this::object);
    }

    void difference(Difference difference) {
        int32(difference.databaseOid());
        switch (difference) {
            case Difference.Put put -> tag(PUT).object(put.object());
            case Difference.Remove remove -> tag(REMOVE).int32(remove.oid());
            case Difference.AddIndex add -> tag(ADD_INDEX).int32(add.tableOid()).index(add.index());
            case Difference.AdvanceOrigin to ->
                tag(ORIGIN).int32(to.oid()).int64(to.remoteLsn()).int64(to.localLsn());
            case Difference.Truncate truncate ->
                tag(TRUNCATE)
                        .ints(truncate.tableOids())
                        .flag(truncate.cascade())
                        .flag(truncate.restartIdentity());
        }
    }

    private void object(CatalogObject object) {
        int32(object.oid()).string(object.name());
        switch (object) {
            case Schema schema -> tag(SCHEMA);
            case Table table -> tag(TABLE).table(table);
            case View view -> tag(VIEW).view(view);
            case UserType defined -> userType(defined);
            case UserCollation defined ->
                TypeFormat.writeCollation(defined.collation(), tag(COLLATION).int32(defined.schemaOid()));
            case Comment comment ->
                tag(COMMENT)
                        .int32(comment.holderOid())
                        .int32(comment.subjectOid())
                        .int32(comment.column())
                        .string(comment.text());
            case Sequence sequence -> tag(SEQUENCE).sequence(sequence);
            case UserRoutine routine -> tag(ROUTINE).routine(routine);
            case InstalledExtension extension ->
                tag(EXTENSION)
                        .int32(extension.schemaOid())
                        .string(extension.version())
                        .ints(extension.memberOids());
            case UserOperator operator ->
                tag(OPERATOR)
                        .int32(operator.schemaOid())
                        .int32(operator.routineOid())
                        .ints(operator.routineReference())
                        .list(
                                List.copyOf(new TreeMap<>(operator.hints()).entrySet()),
                                hint -> string(hint.getKey()).string(hint.getValue()));
            case Auxiliary auxiliary -> AuxiliaryFormat.write(auxiliary, tag(AUXILIARY));
            case UserCast cast ->
                tag(CAST)
                        .int32(cast.sourceOid())
                        .int32(cast.targetOid())
                        .int32(cast.routineOid())
                        .constant(cast.context())
                        .ints(cast.references());
            case Publication publication -> tag(PUBLICATION).publication(publication);
            case PublicationMember member ->
                tag(PUBLICATION_MEMBER)
                        .int32(member.publicationOid())
                        .int32(member.subjectOid())
                        .ints(member.columns())
                        .optional(member.filter(), this::expression);
            case ReplicationOrigin origin ->
                tag(ORIGIN).int32(origin.id()).int64(origin.remoteLsn()).int64(origin.localLsn());
            case Database database ->
                tag(DATABASE)
                        .flag(database.isTemplate())
                        .flag(database.allowsConnections())
                        .int32(database.connectionLimit())
                        .list(
                                database.settings(),
                                setting -> string(setting.name()).string(setting.value()));
            case Role role -> AccessFormat.write(tag(ROLE), role);
            case AccessObject rule -> AccessFormat.write(tag(ACCESS), rule);
        }
    }

    private void table(Table table) {
        int32(table.schemaOid()).flag(table.logged()).int64(table.fileId()).int64(table.largeValueFileId());
        list(table.columns(), this::column).list(table.indexes(), this::index).list(table.checks(), this::check);
        list(table.foreignKeys(), this::foreignKey).list(table.triggers(), this::trigger);
        constant(table.replicaIdentity()).int32(table.identityIndexOid()).int32(table.clusterIndexOid());
        Lineage lineage = table.lineage();
        ints(lineage.parentOids())
                .ints(lineage.borrowedColumns())
                .ints(lineage.borrowedConstraints())
                .ints(lineage.unsharedNotNulls());
        partitioning(table.partitioning());
        list(table.referrals(), this::referral).int32(table.ofTypeOid());
        list(table.options(), this::string).flag(table.populated()).optional(table.query(), this::query);
    }

    private void partitioning(Partitioning partitioning) {
        optional(
                partitioning.key(),
                key -> constant(key.strategy())
                        .list(key.keys(), this::key)
                        .ints(key.classOids())
                        .ints(key.hashRoutineOids()));
        switch (partitioning.bound()) {
            case null -> tag(NO_BOUND);
            case PartitionBound.Default rest -> tag(DEFAULT_BOUND);
            case PartitionBound.InList in -> tag(LIST_BOUND).list(in.values(), this::datum);
            case PartitionBound.InRange in ->
                tag(RANGE_BOUND).list(in.from(), this::datum).list(in.to(), this::datum);
            case PartitionBound.Hashed in -> tag(HASH_BOUND).int32(in.modulus()).int32(in.remainder());
        }
        list(
                List.copyOf(new TreeMap<>(partitioning.origins()).entrySet()),
                origin -> int32(origin.getKey()).int32(origin.getValue()));
        flag(partitioning.detaching());
    }

    private void referral(Referral referral) {
        int32(referral.oid()).string(referral.name()).int32(referral.keyOid()).int32(referral.tableOid());
        int32(referral.parentOid()).int32(referral.indexOid()).constant(referral.firing());
    }

    private void datum(PartitionBound.Datum datum) {
        constant(datum.kind()).bytes(datum.stored());
    }

    private void view(View view) {
        int32(view.schemaOid()).list(view.columns(), this::column).query(view.query());
        list(view.triggers(), this::trigger).list(view.options(), this::string);
    }

    void query(StoredQuery query) {
        string(query.sql()).ints(query.references());
        list(query.columns(), use -> int32(use.relationOid()).int32(use.position()));
    }

    private void column(Column column) {
        string(column.name()).type(column.type()).int32(column.typmod());
        optional(column.notNullConstraint(), this::notNull).optional(column.defaultValue(), this::expression);
        constant(column.generation()).bytes(column.missingValue()).constant(column.storage());
        string(column.compression()).list(column.options(), this::string);
        int32(column.dimensions()).int32(column.statisticsTarget()).flag(column.dropped());
    }

    private void notNull(Column.NotNull constraint) {
        int32(constraint.oid()).string(constraint.name()).flag(constraint.validated());
    }

    private void check(Table.Check check) {
        int32(check.oid()).string(check.name()).expression(check.condition());
        flag(check.validated()).flag(check.enforced()).flag(check.noInherit());
    }

    void expression(StoredExpression expression) {
        string(expression.sql()).ints(expression.columns()).ints(expression.references());
    }

    private void index(Index index) {
        int32(index.oid()).string(index.name()).int64(index.fileId()).list(index.keys(), this::key);
        flag(index.unique()).constant(index.purpose()).ints(index.included());
        optional(index.predicate(), this::expression)
                .flag(index.nullsNotDistinct())
                .constant(index.deferral());
        constant(index.method()).list(index.options(), this::string);
        optional(
                index.exclusion(),
                rule -> string(rule.method())
                        .list(rule.operators(), this::string)
                        .ints(rule.writtenOrder()));
        constant(index.state()).ints(index.statisticsTargets());
    }

    private void key(Index.Key key) {
        int32(key.column()).flag(key.descending()).flag(key.nullsFirst());
        optional(key.expression(), this::expression).optional(key.expressionType(), this::type);
        string(key.operatorClass()).int32(key.classOid());
    }

    private void foreignKey(ForeignKey key) {
        int32(key.oid()).string(key.name()).int32(key.tableOid()).ints(key.columns());
        int32(key.referencedTableOid())
                .ints(key.referencedColumns())
                .int32(key.indexOid())
                .flag(key.period())
                .flag(key.matchFull());
        constant(key.onUpdate()).constant(key.onDelete()).ints(key.onDeleteColumns());
        constant(key.deferral()).flag(key.validated()).flag(key.enforced());
        constant(key.checkFiring()).constant(key.actionFiring());
    }

    private void trigger(Trigger trigger) {
        int32(trigger.oid()).string(trigger.name()).constant(trigger.timing());
        list(List.copyOf(new TreeSet<>(trigger.events())), this::constant).flag(trigger.forEachRow());
        ints(trigger.updateColumns()).optional(trigger.when(), this::expression).int32(trigger.routineOid());
        list(trigger.arguments(), this::string).string(trigger.oldTable()).string(trigger.newTable());
        constant(trigger.firing()).flag(trigger.constraint()).constant(trigger.deferral());
        int32(trigger.fromTableOid());
    }

    /** That a label is uncommitted is left out: whoever reads this comes after the commit. */
    private void userType(UserType defined) {
        switch (defined.type()) {
            case EnumType type ->
                tag(ENUM)
                        .list(
                                type.labels(),
                                label -> string(label.name()).int64(label.key()).int32(label.oid()));
            case DomainType type -> tag(DOMAIN).type(type.underlying()).int32(type.underlyingTypmod());
            case CompositeType type -> tag(COMPOSITE).list(type.attributes(), this::attribute);
            default -> TypeFormat.write(defined.type(), tag(OTHER_TYPE));
        }
        UserType.Rules rules = defined.rules();
        int32(defined.schemaOid()).optional(rules.defaultValue(), this::expression);
        optional(rules.notNull(), this::notNull).list(rules.checks(), this::check);
    }

    private void attribute(CompositeType.Attribute attribute) {
        string(attribute.name())
                .type(attribute.type())
                .int32(attribute.typmod())
                .flag(attribute.dropped());
    }

    <T> CatalogWriter optional(@Nullable T item, Consumer<T> writer) {
        flag(item != null);
        if (item != null) {
            writer.accept(item);
        }
        return this;
    }

    private void sequence(Sequence sequence) {
        Sequence.Range range = sequence.range();
        int32(sequence.schemaOid()).int32(sequence.valueId()).type(sequence.type());
        int64(range.start()).int64(range.increment()).int64(range.min()).int64(range.max());
        int64(range.cache()).flag(range.cycles());
        flag(sequence.logged()).int32(sequence.ownerTableOid()).int32(sequence.ownerColumn());
    }

    private void routine(UserRoutine routine) {
        int32(routine.schemaOid()).constant(routine.kind()).list(routine.parameters(), this::parameter);
        type(routine.resultType()).flag(routine.returnsSet()).flag(routine.isStrict());
        constant(routine.volatility()).string(routine.language()).string(routine.body());
        UserRoutine.Traits traits = routine.traits();
        flag(traits.securityDefiner()).flag(traits.leakproof());
        int32(Float.floatToIntBits(traits.cost()))
                .int32(Float.floatToIntBits(traits.rows()))
                .string(traits.parallel());
        list(traits.settings(), setting -> string(setting.name()).string(setting.value()));
        ints(traits.dependencies()).optional(traits.aggregation(), this::aggregation);
    }

    private void aggregation(Aggregation aggregation) {
        int32(aggregation.transitionOid()).int32(aggregation.stateTypeOid());
        string(aggregation.initialState()).int32(aggregation.finalOid()).int32(aggregation.inverseOid());
        Aggregation.Hints hints = aggregation.hints();
        int32(hints.combineOid()).int32(hints.sortOperatorOid()).int32(hints.spaceBytes());
        flag(hints.finalExtra()).int32(hints.finalModify());
        optional(aggregation.moving(), this::aggregation);
    }

    private void parameter(UserRoutine.Parameter parameter) {
        string(parameter.name()).constant(parameter.mode()).type(parameter.type());
        string(parameter.defaultSql());
    }

    private void publication(Publication publication) {
        flag(publication.allTables()).flag(publication.inserts()).flag(publication.updates());
        flag(publication.deletes()).flag(publication.truncates());
        flag(publication.viaRoot()).flag(publication.generatedColumns());
    }

    public <T> CatalogWriter list(List<T> items, Consumer<T> writer) {
        int32(items.size());
        for (int i = 0; i < items.size(); i++) {
            writer.accept(items.get(i));
        }
        return this;
    }

    private CatalogWriter ints(List<Integer> values) {
        return list(values, this::int32);
    }

    public CatalogWriter type(Type type) {
        if (type.bare() != type) {
            TypeFormat.writeCollation(Objects.requireNonNullElse(type.collation(), Collation.DEFAULT), int32(0));
        }
        int element = UserType.userOid(type);
        return int32(element == 0 || element == type.oid() ? type.oid() : -element);
    }

    CatalogWriter constant(Enum<?> constant) {
        return string(constant.name());
    }

    CatalogWriter string(@Nullable String text) {
        return bytes(text == null ? null : text.getBytes(StandardCharsets.UTF_8));
    }

    public CatalogWriter bytes(byte @Nullable [] bytes) {
        if (bytes == null) {
            return int32(0);
        }
        int32(bytes.length + 1).out.put(bytes);
        return this;
    }

    public CatalogWriter flag(boolean value) {
        return tag(value ? 1 : 0);
    }

    public CatalogWriter tag(int value) {
        out.put(value);
        return this;
    }

    public CatalogWriter int32(int value) {
        int left = value;
        for (; (left & ~0x7F) != 0; left >>>= 7) {
            out.put(left | 0x80);
        }
        out.put(left);
        return this;
    }

    public CatalogWriter int64(long value) {
        out.putLong(value);
        return this;
    }

    public CatalogWriter float64(double value) {
        return int64(Double.doubleToRawLongBits(value));
    }
}
