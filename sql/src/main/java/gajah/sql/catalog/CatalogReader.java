package gajah.sql.catalog;

import gajah.sql.routine.Routine;
import gajah.sql.routine.Volatility;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link CatalogWriter} wrote. The WAL or the file that held the bytes has already verified them. */
final class CatalogReader {
    private final ByteBuffer in;

    CatalogReader(byte[] bytes, int offset, int length) {
        in = ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
        int version = tag();
        if (version != CatalogWriter.VERSION) {
            throw unknown("format version", version);
        }
    }

    List<Difference> differences() {
        return list(this::difference);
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
            case CatalogWriter.SEQUENCE ->
                new Sequence(oid, int32(), name, int32(), type(), range(), flag(), int32(), int32());
            case CatalogWriter.ROUTINE -> routine(oid, name);
            case CatalogWriter.PUBLICATION ->
                new Publication(oid, name, flag(), ints(), ints(), flag(), flag(), flag(), flag());
            case CatalogWriter.DATABASE -> new Database(oid, name, flag(), flag(), int32());
            case CatalogWriter.ROLE -> new Role(oid, name, optionalString());
            default -> throw unknown("kind of object", tag);
        };
    }

    private Table table(int oid, String name) {
        return new Table(
                oid,
                int32(),
                name,
                int64(),
                int64(),
                flag(),
                list(this::column),
                list(this::index),
                list(() -> new Table.Check(string(), expression())),
                Table.ReplicaIdentity.valueOf(string()),
                int32(),
                list(this::string));
    }

    private Column column() {
        return new Column(
                string(),
                type(),
                int32(),
                optionalString(),
                flag() ? expression() : null,
                bytes(),
                Column.Storage.valueOf(string()),
                flag());
    }

    private StoredExpression expression() {
        return new StoredExpression(string(), ints(), ints());
    }

    private Index index() {
        return new Index(
                int32(),
                string(),
                int64(),
                list(() -> new Index.Key(int32(), flag(), flag())),
                flag(),
                Index.Purpose.valueOf(string()),
                list(this::string));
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
                string());
    }

    private UserRoutine.Parameter parameter() {
        return new UserRoutine.Parameter(string(), UserRoutine.Mode.valueOf(string()), type(), optionalString());
    }

    <T> List<T> list(Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = int32(); left > 0; left--) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }

    private List<Integer> ints() {
        return list(this::int32);
    }

    Type type() {
        int oid = int32();
        Type type = Types.byOid(oid);
        if (type == null) {
            throw unknown("type", oid);
        }
        return type;
    }

    private String string() {
        return Objects.requireNonNull(optionalString());
    }

    private @Nullable String optionalString() {
        byte[] bytes = bytes();
        return bytes == null ? null : new String(bytes, StandardCharsets.UTF_8);
    }

    byte @Nullable [] bytes() {
        int length = int32();
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    boolean flag() {
        return tag() != 0;
    }

    int tag() {
        return in.get();
    }

    int int32() {
        return in.getInt();
    }

    long int64() {
        return in.getLong();
    }

    double float64() {
        return in.getDouble();
    }

    static DatabaseException unknown(String what, int value) {
        return new DatabaseException(
                        SqlState.DATA_CORRUPTED, "the stored catalog has an unknown " + what + ": " + value)
                .hint("The data directory may have been written by a newer version of Gajah.");
    }
}
