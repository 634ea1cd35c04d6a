package gajah.sql.catalog.format;

import gajah.sql.catalog.Aggregation;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Lineage;
import gajah.sql.catalog.Links;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Partitioning;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Referral;
import gajah.sql.catalog.ReplicationOrigin;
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
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what {@link CatalogWriter} wrote. The WAL or the file that held the bytes has already verified them. */
public final class CatalogReader {
    private final byte[] in;
    private final int end;
    private int at;

    public CatalogReader(byte[] bytes, int offset, int length) {
        in = bytes;
        at = offset;
        end = offset + length;
        checkVersion();
    }

    private void checkVersion() {
        int version = tag();
        if (version != CatalogWriter.VERSION) {
            throw unknown("format version", version);
        }
    }

    List<Difference> differences() {
        List<Difference> differences = new ArrayList<>();
        differences.add(difference());
        while (at < end) {
            checkVersion();
            differences.add(difference());
        }
        return differences;
    }

    Catalog catalog() {
        Catalog catalog = new Catalog(int32());
        for (int left = int32(); left > 0; left--) {
            catalog = catalog.with(object());
        }
        return catalog;
    }

    private Difference difference() {
        int databaseOid = int32();
        int tag = tag();
        return switch (tag) {
            case CatalogWriter.PUT -> new Difference.Put(databaseOid, object());
            case CatalogWriter.REMOVE -> new Difference.Remove(databaseOid, int32());
            case CatalogWriter.ADD_INDEX -> new Difference.AddIndex(databaseOid, int32(), index());
            case CatalogWriter.ORIGIN -> new Difference.AdvanceOrigin(int32(), int64(), int64());
            case CatalogWriter.TRUNCATE -> new Difference.Truncate(databaseOid, ints(), flag(), flag());
            default -> throw unknown("kind of difference", tag);
        };
    }

    private CatalogObject object() {
        int oid = int32();
        String name = string();
        int tag = tag();
        return switch (tag) {
            case CatalogWriter.SCHEMA -> new Schema(oid, name);
            case CatalogWriter.TABLE -> table(oid, name);
            case CatalogWriter.VIEW ->
                View.of(oid, int32(), name, list(this::column), query())
                        .withTriggers(list(this::trigger))
                        .withOptions(list(this::string));
            case CatalogWriter.ENUM -> userType(new EnumType(UserType.identity(oid, name), list(this::label)));
            case CatalogWriter.DOMAIN -> userType(new DomainType(UserType.identity(oid, name), type(), int32()));
            case CatalogWriter.COMPOSITE ->
                userType(new CompositeType(UserType.identity(oid, name), list(this::attribute)));
            case CatalogWriter.OTHER_TYPE -> userType(TypeFormat.read(UserType.identity(oid, name), this));
            case CatalogWriter.COLLATION -> new UserCollation(int32(), TypeFormat.readCollation(this));
            case CatalogWriter.EXTENSION -> new InstalledExtension(oid, name, int32(), string(), ints());
            case CatalogWriter.COMMENT -> new Comment(oid, int32(), int32(), int32(), string());
            case CatalogWriter.SEQUENCE ->
                new Sequence(oid, int32(), name, int32(), type(), range(), flag(), int32(), int32());
            case CatalogWriter.ROUTINE -> routine(oid, name);
            case CatalogWriter.OPERATOR ->
                new UserOperator(
                        oid,
                        int32(),
                        name,
                        int32(),
                        ints(),
                        list(() -> Map.entry(string(), string())).stream()
                                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
            case CatalogWriter.AUXILIARY -> AuxiliaryFormat.read(oid, name, this);
            case CatalogWriter.CAST ->
                new UserCast(oid, int32(), int32(), int32(), Cast.Context.valueOf(string()), ints());
            case CatalogWriter.PUBLICATION ->
                new Publication(oid, name, flag(), flag(), flag(), flag(), flag(), flag(), flag());
            case CatalogWriter.PUBLICATION_MEMBER ->
                new PublicationMember(oid, int32(), int32(), ints(), optionalExpression());
            case CatalogWriter.ORIGIN -> new ReplicationOrigin(oid, name, int32(), int64(), int64());
            case CatalogWriter.DATABASE ->
                new Database(
                        oid,
                        name,
                        flag(),
                        flag(),
                        int32(),
                        list(() -> new UserRoutine.LocalSetting(string(), string())));
            case CatalogWriter.ROLE -> AccessFormat.readRole(this, oid, name);
            case CatalogWriter.ACCESS -> AccessFormat.read(this, oid, name);
            default -> throw unknown("kind of object", tag);
        };
    }

    private Table table(int oid, String name) {
        return Table.empty(oid, int32(), name, flag()).with(table -> {
            table.fileId = int64();
            table.largeValueFileId = int64();
            table.columns = list(this::column);
            table.indexes = list(this::index);
            table.checks = list(this::check);
            table.foreignKeys = list(this::foreignKey);
            table.triggers = list(this::trigger);
            table.replicaIdentity = Table.ReplicaIdentity.valueOf(string());
            table.identityIndexOid = int32();
            table.clusterIndexOid = int32();
            table.lineage = new Lineage(ints(), ints(), ints(), ints());
            table.partitioning = partitioning();
            table.referrals = list(this::referral);
            table.ofTypeOid = int32();
            table.options = list(this::string);
            table.populated = flag();
            table.query = flag() ? query() : null;
        });
    }

    private Partitioning partitioning() {
        PartitionKey key = flag()
                ? new PartitionKey(PartitionKey.Strategy.valueOf(string()), list(this::key), ints(), ints())
                : null;
        int tag = tag();
        PartitionBound bound = switch (tag) {
            case CatalogWriter.NO_BOUND -> null;
            case CatalogWriter.DEFAULT_BOUND -> new PartitionBound.Default();
            case CatalogWriter.LIST_BOUND -> new PartitionBound.InList(list(this::datum));
            case CatalogWriter.RANGE_BOUND -> new PartitionBound.InRange(list(this::datum), list(this::datum));
            case CatalogWriter.HASH_BOUND -> new PartitionBound.Hashed(int32(), int32());
            default -> throw unknown("kind of partition bound", tag);
        };
        Map<Integer, Integer> origins = new HashMap<>();
        for (int left = int32(); left > 0; left--) {
            origins.put(int32(), int32());
        }
        return new Partitioning(key, bound, Map.copyOf(origins), flag());
    }

    private Referral referral() {
        return new Referral(int32(), string(), int32(), int32(), int32(), int32(), Trigger.Firing.valueOf(string()));
    }

    private PartitionBound.Datum datum() {
        return new PartitionBound.Datum(PartitionBound.Datum.Kind.valueOf(string()), Objects.requireNonNull(bytes()));
    }

    StoredQuery query() {
        return new StoredQuery(string(), ints(), list(() -> new StoredQuery.ColumnUse(int32(), int32())));
    }

    private Column column() {
        return new Column(
                string(),
                type(),
                int32(),
                notNull(),
                optionalExpression(),
                Column.Generation.valueOf(string()),
                bytes(),
                Column.Storage.valueOf(string()),
                string(),
                list(this::string),
                int32(),
                int32(),
                flag());
    }

    private Column.@Nullable NotNull notNull() {
        return flag() ? new Column.NotNull(int32(), string(), flag()) : null;
    }

    private Table.Check check() {
        return new Table.Check(int32(), string(), expression(), flag(), flag(), flag());
    }

    StoredExpression expression() {
        return new StoredExpression(string(), ints(), ints());
    }

    private @Nullable StoredExpression optionalExpression() {
        return flag() ? expression() : null;
    }

    private Index index() {
        return new Index(
                int32(),
                string(),
                int64(),
                list(this::key),
                flag(),
                Index.Purpose.valueOf(string()),
                ints(),
                optionalExpression(),
                flag(),
                Deferral.valueOf(string()),
                Index.Method.valueOf(string()),
                list(this::string),
                flag() ? new Index.Exclusion(string(), list(this::string), ints()) : null,
                Index.State.valueOf(string()),
                ints());
    }

    private Index.Key key() {
        return new Index.Key(
                int32(), flag(), flag(), optionalExpression(), flag() ? type() : null, optionalString(), int32());
    }

    private ForeignKey foreignKey() {
        return new ForeignKey(
                int32(),
                string(),
                int32(),
                ints(),
                int32(),
                ints(),
                int32(),
                flag(),
                flag(),
                ForeignKey.Action.valueOf(string()),
                ForeignKey.Action.valueOf(string()),
                ints(),
                Deferral.valueOf(string()),
                flag(),
                flag(),
                Trigger.Firing.valueOf(string()),
                Trigger.Firing.valueOf(string()));
    }

    private Trigger trigger() {
        return new Trigger(
                int32(),
                string(),
                Trigger.Timing.valueOf(string()),
                Set.copyOf(list(() -> Trigger.Event.valueOf(string()))),
                flag(),
                ints(),
                optionalExpression(),
                int32(),
                list(this::string),
                optionalString(),
                optionalString(),
                Trigger.Firing.valueOf(string()),
                flag(),
                Deferral.valueOf(string()),
                int32());
    }

    private UserType userType(Type type) {
        return new UserType(int32(), type, new UserType.Rules(optionalExpression(), notNull(), list(this::check)));
    }

    private EnumType.Label label() {
        return new EnumType.Label(string(), int64(), int32(), false);
    }

    private CompositeType.Attribute attribute() {
        return new CompositeType.Attribute(string(), type(), int32(), flag());
    }

    private Sequence.Range range() {
        return new Sequence.Range(int64(), int64(), int64(), int64(), int64(), flag());
    }

    private UserRoutine routine(int oid, String name) {
        return new UserRoutine(
                oid,
                int32(),
                name,
                Routine.Kind.valueOf(string()),
                list(this::parameter),
                type(),
                flag(),
                flag(),
                Volatility.valueOf(string()),
                string(),
                string(),
                new UserRoutine.Traits(
                        flag(),
                        flag(),
                        Float.intBitsToFloat(int32()),
                        Float.intBitsToFloat(int32()),
                        string(),
                        list(() -> new UserRoutine.LocalSetting(string(), string())),
                        ints(),
                        optionalAggregation()));
    }

    private UserRoutine.Parameter parameter() {
        return new UserRoutine.Parameter(string(), UserRoutine.Mode.valueOf(string()), type(), optionalString());
    }

    public <T> List<T> list(Supplier<T> reader) {
        int count = int32();
        if (count == 0) {
            return List.of();
        }
        List<T> items = new ArrayList<>();
        for (int left = count; left > 0; left--) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }

    private List<Integer> ints() {
        return list(this::int32);
    }

    public Type type() {
        int oid = int32();
        if (oid == 0) {
            Collation collation = TypeFormat.readCollation(this);
            Type plain = type();
            return UserType.userOid(plain) == 0 ? plain.withCollation(collation) : Links.placeholder(plain, collation);
        }
        if (oid < 0) {
            return Types.arrayOf(Links.placeholder(-oid));
        }
        Type type = oid >= Catalog.FIRST_USER_OID ? Links.placeholder(oid) : Types.byOid(oid);
        if (type == null) {
            throw unknown("type", oid);
        }
        return type;
    }

    String string() {
        return Objects.requireNonNull(optionalString());
    }

    @Nullable
    String optionalString() {
        int length = int32() - 1;
        return length < 0 ? null : length == 0 ? "" : new String(in, take(length), length, StandardCharsets.UTF_8);
    }

    public byte @Nullable [] bytes() {
        int length = int32() - 1;
        return length < 0 ? null : Arrays.copyOfRange(in, take(length), at);
    }

    /** Steps over so many bytes, and returns where they start. */
    private int take(int count) {
        if (count > end - at) {
            throw new DatabaseException(SqlState.DATA_CORRUPTED, "the stored catalog is cut short");
        }
        at += count;
        return at - count;
    }

    public boolean flag() {
        return tag() != 0;
    }

    public int tag() {
        return in[take(1)];
    }

    public int int32() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            int part = tag();
            value |= (part & 0x7F) << shift;
            if (part >= 0) {
                return value;
            }
        }
    }

    public long int64() {
        return Bytes.getLong(in, take(Long.BYTES));
    }

    public double float64() {
        return Double.longBitsToDouble(int64());
    }

    public static DatabaseException unknown(String what, int value) {
        return new DatabaseException(
                        SqlState.DATA_CORRUPTED, "the stored catalog has an unknown " + what + ": " + value)
                .hint("The data directory may have been written by a newer version of Gajah.");
    }

    private @Nullable Aggregation optionalAggregation() {
        return flag()
                ? new Aggregation(
                        int32(),
                        int32(),
                        optionalString(),
                        int32(),
                        int32(),
                        new Aggregation.Hints(int32(), int32(), int32(), flag(), (char) int32()),
                        optionalAggregation())
                : null;
    }
}
