package gajah.sql.catalog.format;

import gajah.sql.catalog.UserType;
import gajah.sql.type.BaseType;
import gajah.sql.type.Collation;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.RangeType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import java.util.Objects;

/** The stored forms of collations, and of the types that CREATE TYPE defines by a list of attributes. */
final class TypeFormat {
    private static final int SHELL = 's';
    private static final int BASE = 'b';
    private static final int RANGE = 'r';
    private static final int MULTIRANGE = 'm';
    private static final int OF_EXTENSION = 'x';

    private TypeFormat() {}

    static CatalogWriter writeCollation(Collation collation, CatalogWriter out) {
        Collation.Definition definition = collation.definition();
        return out.int32(collation.oid())
                .string(collation.name())
                .tag(definition.provider())
                .string(definition.locale())
                .string(definition.rules())
                .flag(definition.deterministic());
    }

    static Collation readCollation(CatalogReader in) {
        return new Collation(
                in.int32(),
                in.string(),
                new Collation.Definition((char) in.tag(), in.string(), in.optionalString(), in.flag()));
    }

    static void write(Type type, CatalogWriter out) {
        switch (type) {
            case ShellType shell -> out.tag(SHELL);
            case BaseType base ->
                out.tag(BASE)
                        .type(BaseType.representationOf(base))
                        .tag(base.category())
                        .flag(base.isPreferred())
                        .list(base.traits().functionOids(), out::int32);
            case RangeType range ->
                out.tag(RANGE)
                        .int32(range.multirange().oid())
                        .string(range.multirange().name())
                        .type(range.subtype())
                        .int32(range.traits().canonicalOid())
                        .int32(range.traits().differenceOid());
            case MultirangeType ranges ->
                out.tag(MULTIRANGE).int32(ranges.range().oid());
            default -> out.tag(OF_EXTENSION);
        }
    }

    /** A multirange comes with a stand-in for its range, until the catalog links it. */
    static Type read(TypeIdentity identity, CatalogReader in) {
        return switch (in.tag()) {
            case SHELL -> new ShellType(identity);
            case BASE ->
                new BaseType(identity, in.type(), new BaseType.Traits((char) in.tag(), in.flag(), in.list(in::int32)));
            case RANGE ->
                new RangeType(
                        identity,
                        UserType.identity(in.int32(), in.string()),
                        in.type(),
                        new RangeType.Traits(in.int32(), in.int32()));
            case MULTIRANGE ->
                new RangeType(UserType.identity(in.int32(), ""), identity, Types.INT4, new RangeType.Traits(0, 0))
                        .multirange();
            default -> Objects.requireNonNull(Types.byOid(identity.oid()));
        };
    }
}
